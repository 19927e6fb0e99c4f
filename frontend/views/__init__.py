from collections.abc import Callable

from django.http import HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe


def live_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Marks a view as read-only and never cached, so that Back fetches the page again."""
    return require_safe(never_cache(view))

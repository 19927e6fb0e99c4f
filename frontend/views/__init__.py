from collections.abc import Callable

from django.http import HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe


def live_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a page that only reads, and that a browser must fetch again on going back to it."""
    return require_safe(never_cache(view))

"""The solver's review of a game."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.views.replay import unsealed_page
from reviews.models import Review


@require_safe
@never_cache
def review(request: HttpRequest, game_id: str) -> HttpResponse:
    requested = Review.objects.filter(game=game_id).exists()
    return unsealed_page(request, game_id, "review/review.html", requested=requested)

"""The solver's review of a game."""

from django.http import HttpRequest, HttpResponse

from frontend.views import live_page
from frontend.views.replay import unsealed_page
from reviews.models import Review


@live_page
def review(request: HttpRequest, game_id: str) -> HttpResponse:
    requested = Review.objects.filter(game=game_id).exists()
    return unsealed_page(request, game_id, "review/review.html", requested=requested)

"""The review of a game."""

from django.http import HttpRequest, HttpResponse

from frontend.views import live_page
from frontend.views.replay import unsealed_page
from infra import lanes
from reviews.models import Review


@lanes.REVIEWS.holds
@live_page
def review(request: HttpRequest, game_id: str) -> HttpResponse:
    made = Review.objects.defer("notes").filter(game=game_id).first()
    return unsealed_page(request, game_id, "review/review.html", requested=made and not made.needs_asking)

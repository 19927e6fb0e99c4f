"""A game's replay, proof and review, which anyone with the link may see once it is unsealed."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from frontend.views import live_page
from games.deals.proof import proof_of
from games.play.endings import expire_if_overdue
from games.play.state import log_of
from games.queries import find_game
from infra import lanes
from profiles.queries import shows_profile
from reviews.models import Review


def _unsealed_page(request: HttpRequest, game_id: str, template: str, **extra: object) -> HttpResponse:
    game = expire_if_overdue(find_game(game_id))
    context: dict[str, object] = {"game": game, "own": game.player_id == request.user.pk}
    if game.sealed:
        templates = [f"{game.policy.template_folder}/sealed.html", "replay/sealed.html"]
        return render(request, templates, context, status=403)
    context["has_profile"] = shows_profile(game.player)
    context["proof"] = msgspec.to_builtins(proof_of(game.deal))
    context["log"] = [{"action": entry.action, "at_ms": entry.at_ms} for entry in log_of(game)]
    return render(request, template, context | extra)


@live_page
def show(request: HttpRequest, game_id: str, page: str) -> HttpResponse:
    return _unsealed_page(request, game_id, f"replay/{page}.html")


@lanes.REVIEWS.holds
@live_page
def review(request: HttpRequest, game_id: str) -> HttpResponse:
    made = Review.objects.defer("notes").filter(game=game_id).first()
    return _unsealed_page(request, game_id, "review/review.html", requested=made and not made.needs_asking)

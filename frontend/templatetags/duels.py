"""The parts of pages that show duels."""

from datetime import timedelta

from django import template

from accounts.models import Player
from duels.models import Phase
from duels.presenting import seen_duels
from duels.queries import duels_of
from duels.schemas import DuelResult, SeenDuel
from frontend.views.duels import open_duels_of
from infra import clock

register = template.Library()

_MOST_OF_A_KIND = 5
_RESULTS_SHOWN_FOR = timedelta(days=2)


@register.filter
def rival(duel: SeenDuel, viewer: Player) -> DuelResult | None:
    """Returns the other player's result in one of the viewer's duels, or None if nobody has taken it."""
    return next((each for each in duel.results if each.player != viewer.username), None)


@register.simple_tag
def current_duels(player: Player) -> list[SeenDuel]:
    """Returns the duels for the home page: the player's turns, the latest results, and then others' turns."""
    to_play, waiting = open_duels_of(player)
    lately = duels_of(player).filter(phase=Phase.FINISHED, ended_at__gt=clock.now() - _RESULTS_SHOWN_FOR)
    finished = seen_duels(list(lately.order_by("-ended_at")[:3]), player)
    return [*to_play[:_MOST_OF_A_KIND], *finished, *waiting[:_MOST_OF_A_KIND]]

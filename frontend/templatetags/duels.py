"""The parts of pages that show duels."""

from datetime import timedelta

from django import template
from django.db.models import Q

from accounts.models import Player
from duels.models import OPEN, Phase
from duels.schemas import DuelResult, SeenDuel
from frontend.views.duels import read_duels
from infra import clock

register = template.Library()

_MOST_OF_A_KIND, _MOST_RESULTS = 5, 3
_RESULTS_SHOWN_FOR = timedelta(days=2)


@register.filter
def rival(duel: SeenDuel, viewer: Player) -> DuelResult | None:
    """Returns the other player's result in one of the viewer's duels, or None if nobody has taken it."""
    return next((each for each in duel.results if each.player != viewer.username), None)


@register.simple_tag
def current_duels(player: Player) -> list[SeenDuel]:
    """Returns the duels for the home page: the player's turns, the latest results, and then others' turns."""
    lately = Q(phase=Phase.FINISHED, ended_at__gt=clock.now() - _RESULTS_SHOWN_FOR)
    seen = read_duels(player, OPEN | lately)
    to_play = [each for each in seen if each.your_turn]
    waiting = [each for each in seen if each.phase == Phase.OPEN and not each.your_turn]
    finished = [each for each in reversed(seen) if each.phase == Phase.FINISHED]
    return [*to_play[:_MOST_OF_A_KIND], *finished[:_MOST_RESULTS], *waiting[:_MOST_OF_A_KIND]]

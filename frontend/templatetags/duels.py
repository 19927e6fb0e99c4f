"""The parts of pages that show duels."""

from django import template

from accounts.models import Player
from duels.schemas import DuelResult, SeenDuel

register = template.Library()


@register.filter
def rival(duel: SeenDuel, viewer: Player) -> DuelResult | None:
    """Returns the other player's result in one of the viewer's duels, or None if nobody has taken it."""
    return next((each for each in duel.results if each.player != viewer.username), None)

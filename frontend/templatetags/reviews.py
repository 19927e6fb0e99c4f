"""A tag that puts a player's habits on their profile."""

from typing import Any

from django import template
from django.utils.translation import gettext as _

from accounts.models import Player
from frontend.mistakes import described_mistakes
from reviews.habits import habits_of

register = template.Library()


@register.inclusion_tag("review/habits.html")
def habits(player: Player, own: bool) -> dict[str, Any]:
    """Shows accuracy and common mistakes. The page must load `chart.css` and `auto-draw.js`."""
    found, texts = habits_of(player, with_sealed=own), described_mistakes()
    chart = {
        "kind": "line",
        "label": _("Accuracy"),
        "x": {"title": _("Game"), "min": 1},
        "y": {"format": "percent", "max": 100},
        "series": [{"name": _("Accuracy"), "points": list(enumerate(found.accuracies, start=1))}],
    }
    return {
        "own": own,
        "games": found.games,
        "chart": chart if len(found.accuracies) > 1 else None,
        "mistakes": [(texts[mistake], count) for mistake, count in found.mistakes],
    }

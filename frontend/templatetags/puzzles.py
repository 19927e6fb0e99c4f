"""Tags that show puzzle ratings, themes and lessons, on the puzzles' own page and on others."""

from typing import Any

from django import template
from django.utils.translation import gettext as _

from accounts.models import Player
from clubs.models import Membership
from clubs.queries import roster_of
from puzzles.queries import club_solvers, standing_of, strongest_and_weakest
from puzzles.schemas import PuzzleStanding
from puzzles.words import theme_words

register = template.Library()

_CLUB_ROWS = 10


@register.inclusion_tag("puzzles/rating_graph.html")
def puzzle_graph(standing: PuzzleStanding) -> dict[str, Any]:
    """Draws a puzzle rating. The page must load `css/charts/chart.css` and `js/charts/auto-draw.js`."""
    spec = {
        "kind": "line",
        "label": _("Puzzle rating, attempt by attempt"),
        "x": {"title": _("Rated puzzles")},
        "series": [{"name": _("Rating"), "points": standing.history}],
    }
    return {"spec": spec if len(standing.history) > 1 else None}


@register.inclusion_tag("puzzles/themes.html")
def puzzle_themes(standing: PuzzleStanding) -> dict[str, Any]:
    words = theme_words()
    strongest, weakest = strongest_and_weakest(standing.themes) or (None, None)
    rows = [(record, words[record.theme]) for record in standing.themes]
    return {"rows": rows, "strongest": strongest, "weakest": weakest}


@register.inclusion_tag("puzzles/profile.html")
def puzzle_profile(player: Player) -> dict[str, Any]:
    standing = standing_of(player)
    labels = [theme_words()[theme].label for theme in strongest_and_weakest(standing.themes) or ()]
    return {"standing": standing, "ends": labels}


@register.inclusion_tag("puzzles/club.html")
def club_puzzle(membership: Membership) -> dict[str, Any]:
    """Lists the club's best at today's puzzle, with their ratings. The reader is always among them."""
    solvers = club_solvers(membership.club_id)
    shown = [
        each
        for place, each in enumerate(solvers)
        if place < _CLUB_ROWS or each.player == membership.player_id
    ]
    roster = roster_of(membership.club_id) if shown else None
    rows = [(roster.names[each.player], each) for each in shown if roster and each.player in roster]
    done = any(each.player == membership.player_id and each.moves for each in solvers)
    return {"rows": rows, "own": membership.player_id, "done": done}


@register.inclusion_tag("puzzles/lessons.html")
def puzzle_lessons() -> dict[str, Any]:
    return {"themes": theme_words().items()}

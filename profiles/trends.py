"""How a player's latest games in one mode have gone."""

from typing import TypeAlias

import msgspec
from django.db.models import BooleanField, ExpressionWrapper

from accounts.models import Player
from profiles.queries import COUNTED, COUNTED_WIN, games_in_figures

LATEST = 200
WINDOW = 20

Points: TypeAlias = list[tuple[int, float]]


class Trends(msgspec.Struct):
    """Each point's x counts the games shown, from 1 for the oldest."""

    win_rate: Points
    """In percent, over the `WINDOW` games that end there."""
    times_ms: Points
    scores: Points


def trends_of(player: Player, mode: str, viewer: Player | None = None) -> Trends:
    games = games_in_figures(player, viewer).filter(COUNTED, mode=mode).order_by("-created_at")
    rows = list(
        games.values_list(ExpressionWrapper(COUNTED_WIN, BooleanField()), "elapsed_ms", "score")[
            : LATEST + WINDOW - 1
        ]
    )[::-1]
    first = max(0, len(rows) - LATEST)
    trends = Trends([], [], [])
    for number, (is_win, elapsed_ms, score) in enumerate(rows[first:], start=1):
        window = rows[max(0, first + number - WINDOW) : first + number]
        trends.win_rate.append((number, round(100 * sum(won for won, *_ in window) / len(window), 1)))
        if is_win:
            trends.times_ms.append((number, elapsed_ms))
            trends.scores.append((number, score))
    return trends

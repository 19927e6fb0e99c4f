"""What a win meant for its player, against their earlier games in that mode."""

from itertools import takewhile

import msgspec
from django.db.models import Count, Max, Min

from games.engine import Status
from games.models import Game
from profiles.queries import COUNTED, COUNTED_WIN

_LONGEST_STREAK = 1000


class Milestones(msgspec.Struct):
    """`wins_in_a_row` includes this game. All are false or 0 unless it is a win that counts."""

    first_win: bool = False
    best_time: bool = False
    best_score: bool = False
    wins_in_a_row: int = 0


def milestones_of(game: Game) -> Milestones:
    if not Game.objects.filter(COUNTED_WIN, pk=game.pk).exists():
        return Milestones()
    earlier = Game.objects.filter(COUNTED, player=game.player_id, mode=game.mode, ended_at__lte=game.ended_at)
    earlier = earlier.exclude(pk=game.pk)
    best = earlier.filter(COUNTED_WIN).aggregate(wins=Count("pk"), time=Min("elapsed_ms"), score=Max("score"))
    if not best["wins"]:
        return Milestones(first_win=True, wins_in_a_row=1)
    latest = earlier.order_by("-ended_at").values_list("status", "voided")[:_LONGEST_STREAK]
    return Milestones(
        best_time=game.elapsed_ms < best["time"],
        best_score=game.score > best["score"],
        wins_in_a_row=1 + len(list(takewhile(lambda row: row == (Status.WON, False), latest))),
    )

"""Pays each day's points into the week's, the month's and the all-time boards.

A day's row records what it has been paid, and changes together with the totals. Settling pays the
difference from what is due, so it may be interrupted, repeated, or begun again after a void.
"""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef

from daily.models import GAME_KIND, Challenge
from games.models import Game
from games.results import points_for
from infra import clock
from infra.quarantine import Quarantine
from leaderboards.boards import PERIOD_KINDS, BoardName, lock_boards
from leaderboards.models import Board, Row
from leaderboards.queries.ranking import Ranking
from leaderboards.sections import replace_rows

SLICE = 100
"""Rows settled in one transaction, for which everyone's moves wait on SQLite."""

_settling = Quarantine[int]("Settling the points of board")


class Payment(NamedTuple):
    day: BoardName
    player_id: int
    paid: int
    due: int


def pay(payments: Iterable[Payment]) -> None:
    """Bring the totals into line with days' rows that the caller has locked and is changing."""
    points: Counter[tuple[BoardName, int]] = Counter()
    days: Counter[tuple[BoardName, int]] = Counter()
    for day, player_id, paid, due in payments:
        for kind in PERIOD_KINDS if paid != due else ():
            total = BoardName.covering(kind, day.mode, day.start, day.bots), player_id
            points[total] += due - paid
            days[total] += bool(due) - bool(paid)
    if not points:
        return
    ids = lock_boards(name for name, _ in points)
    names = {board_id: name for name, board_id in ids.items()}
    old = list(Row.objects.filter(board__in=names, player__in={player_id for _, player_id in points}))
    for row in old:
        points[names[row.board_id], row.player_id] += row.points
        days[names[row.board_id], row.player_id] += row.days
    new = [
        Row(board_id=ids[name], player_id=player_id, key=-total, points=total, days=days[name, player_id])
        for (name, player_id), total in points.items()
        if total > 0
    ]
    replace_rows(old, new)


def settle_a_slice() -> bool:
    """Settle part of the oldest day that is unsealed and not paid in full; `False` if there is none."""
    overdue = Game.objects.overdue().filter(kind=GAME_KIND)
    final = Challenge.objects.filter(
        date=OuterRef("start"), mode=OuterRef("mode"), deal__sealed_until__lte=clock.now()
    ).exclude(deal__in=overdue.values("deal"))
    unpaid = Board.objects.filter(Exists(final), unpaid_from__isnull=False)
    board = unpaid.exclude(pk__in=_settling.held()).order_by("start").first()
    if board is not None:
        _settling.attempt(board.pk, _settle, BoardName(board.kind, board.mode, board.start, board.bots))
    return board is not None


def settle_all() -> None:
    while settle_a_slice():
        pass


@transaction.atomic
def _settle(day: BoardName) -> None:
    board = Board.objects.get(pk=lock_boards([day])[day])
    if (start := board.unpaid_from) is None:
        return
    ranking = Ranking(day)
    rows = list(ranking.rows(start, SLICE))
    payments, changed = [], []
    if rows:
        # How many rows are level with a key or ahead of it. The last key may go on into the next slice.
        reached = {row.key: position for position, row in enumerate(rows, start + 1)}
        (reached[rows[-1].key],) = ranking.ahead_of([rows[-1].key + 1]).values()
        for row in rows:
            due = points_for(row.key, ranking.size - reached[row.key], ranking.size)
            if due != row.points:
                payments.append(Payment(day, row.player_id, row.points, due))
                changed.append((row.pk, due))
    for due in {due for _, due in changed}:
        Row.objects.filter(pk__in=[pk for pk, points in changed if points == due]).update(points=due)
    pay(payments)
    board.unpaid_from = start + SLICE if start + SLICE < ranking.size else None
    board.save(update_fields=["unpaid_from"])

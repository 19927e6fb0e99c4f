"""Pays each day's points into the week's, the month's and the all-time boards.

A day's row records the points that it has been paid, and is saved together with the totals. Only the
difference from what is due is paid, so paying may be interrupted, repeated, or restarted after a void.
"""

from collections import Counter
from collections.abc import Iterable
from datetime import timedelta
from typing import NamedTuple

from daily.days import GRACE, closes_at
from daily.models import GAME_KIND
from games.models import Deal, Game
from games.results import points_for
from infra import clock
from leaderboards.boards import PERIOD_KINDS, BoardName, Kind, lock_boards
from leaderboards.models import POINTS, Board, Row
from leaderboards.queries.ranking import Ranking
from leaderboards.sections import replace_rows

SLICE = 100
"""Rows paid in one transaction. It is small, because on SQLite every move waits for that transaction."""
_UNTIL_EXPIRED = timedelta(seconds=5)


class Payment(NamedTuple):
    day: BoardName
    player_id: int
    paid: int
    due: int


def pay(payments: Iterable[Payment]) -> None:
    """Adds these changes in a day's points to the totals. The caller must have locked the day's board."""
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


def ask_for_points(boards: dict[BoardName, int]) -> None:
    """Asks the backlog to pay the points of these locked boards, or pay again, once their days are over."""
    if scores := {name: board_id for name, board_id in boards.items() if name.kind == Kind.SCORE}:
        over = closes_at(min(name.start for name in scores)) + GRACE
        POINTS.restart(*scores.values(), due_at=over, start=0)


def pay_a_slice(board_id: str) -> None:
    """Does a slice of `POINTS`, or postpones it while attempts of that day may still end."""
    day = BoardName._make(Board.objects.values_list(*BoardName._fields).get(pk=board_id))
    lock_boards([day])
    tasks = POINTS.tasks(board_id)
    if (task := tasks.first()) is None:
        return
    deal = Deal.objects.only("sealed_until").get(challenge__date=day.start, challenge__mode=day.mode)
    if deal.sealed or Game.objects.overdue().filter(kind=GAME_KIND, deal=deal).exists():
        tasks.update(due_at=deal.sealed_until if deal.sealed else clock.now() + _UNTIL_EXPIRED)
        return
    start = task.details["start"]
    ranking = Ranking(day)
    rows = list(ranking.rows(start, SLICE))
    payments, changed = [], []
    if rows:
        # For each key, how many rows are tied with it or ahead. The last tie may go on into the next slice.
        reached = {row.key: position for position, row in enumerate(rows, start + 1)}
        if start + SLICE < ranking.size:
            (reached[rows[-1].key],) = ranking.ahead_of([rows[-1].key + 1]).values()
        for row in rows:
            due = points_for(row.key, ranking.size - reached[row.key], ranking.size)
            if due != row.points:
                payments.append(Payment(day, row.player_id, row.points, due))
                changed.append((row.pk, due))
    for due in {due for _, due in changed}:
        Row.objects.filter(pk__in=[pk for pk, points in changed if points == due]).update(points=due)
    pay(payments)
    if start + SLICE < ranking.size:
        tasks.update(details={"start": start + SLICE})
    else:
        tasks.delete()

"""Works every board out again from the games, to check it or to mend it. Safe on a running site."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import groupby, pairwise
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from django.db import transaction
from django.db.models import Count, Sum

from daily.models import Attempt, Challenge
from daily.streaks import WON, streak_lengths
from games.models import Game
from games.results import points_for
from infra.realtime.notify import notify
from leaderboards.actions.points import ask_for_points
from leaderboards.boards import (
    DAY_KINDS,
    PERIOD_KINDS,
    RESULT_FIELDS,
    TOPIC,
    BoardName,
    Kind,
    keys_of,
    lock_boards,
    ranked_on,
    streak_board,
)
from leaderboards.models import PLACING, POINTS, Board, Row, Section
from leaderboards.sections import TOP, rebuild_sections

_BATCH = 5000


class _Figures(NamedTuple):
    key: int
    game_id: str | None = None
    points: int = 0
    days: int = 0


_Rows: TypeAlias = dict[int, _Figures]
"""By player."""


def check_boards() -> list[str]:
    """Returns a sentence for each board that disagrees with the games. Nothing is changed."""
    return list(_audit(mend=False))


def rebuild_boards() -> list[str]:
    """Mends what `check_boards` would report, pays all points that are due, and returns the faults."""
    PLACING.finish()
    mended = list(_audit(mend=True))
    POINTS.finish()
    return mended


def _audit(*, mend: bool) -> Iterator[str]:
    for name in _names():
        if _fault(name, _stored(name), _expected(name)) is None:
            continue
        # A result may have arrived between those reads, so look again with the board locked.
        with transaction.atomic():
            board_id = lock_boards([name])[name]
            stored, expected = _stored(name), _expected(name)
            fault = _fault(name, stored, expected)
            if fault and mend:
                _mend(board_id, stored, expected)
                ask_for_points({name: board_id})
                notify(TOPIC, name.channel)
            transaction.set_rollback(not mend)
        if fault:
            period = f" from {name.start}" if name.kind not in (Kind.ALL_TIME, Kind.STREAKS) else ""
            yield f"The {f'{name.mode} {name.kind}'.strip()} board{' of bots' * name.bots}{period} {fault}."


def _names() -> list[BoardName]:
    """Returns the names of all boards. Days come first, because the totals are sums of their rows."""
    stored = map(BoardName._make, Board.objects.values_list(*BoardName._fields))
    names = {streak_board(False), streak_board(True), *stored}
    with_bots = set(Attempt.objects.filter(player__declared_bot=True).values_list("challenge", flat=True))
    for pk, day, mode in Challenge.objects.values_list("pk", "date", "mode"):
        for bots in {False, pk in with_bots}:
            names.update(BoardName.covering(kind, mode, day, bots) for kind in (*DAY_KINDS, *PERIOD_KINDS))
    return sorted(names, key=lambda name: (name.kind not in DAY_KINDS, name))


def _stored(name: BoardName) -> _Rows:
    rows = Row.objects.filter(name.lookup()).values_list("player", *_Figures._fields)
    return {player_id: _Figures(*figures) for player_id, *figures in rows}


def _expected(name: BoardName) -> _Rows:
    if name.kind in PERIOD_KINDS:
        return _totals(name)
    rows = _streaks(name) if name.kind == Kind.STREAKS else _results(name)
    # The backlog is still updating these players' rows, so accept them as they are.
    if pending := set(map(int, PLACING.subjects())):
        rows = {player_id: row for player_id, row in rows.items() if player_id not in pending}
        rows |= {player_id: row for player_id, row in _stored(name).items() if player_id in pending}
    return _with_points(name, rows) if name.kind == Kind.SCORE and rows else rows


def _results(name: BoardName) -> _Rows:
    games = Game.objects.finished().filter(
        ranked_on(name), voided=False, attempt__challenge__date=name.start, attempt__challenge__mode=name.mode
    )
    return {
        game.player_id: _Figures(key, game.id)
        for game in games.values_list("id", "player_id", *RESULT_FIELDS, named=True)
        if (key := keys_of(game).get(name.kind)) is not None
    }


def _with_points(name: BoardName, rows: _Rows) -> _Rows:
    """Adds the points that are due. A row that the backlog has not reached keeps what it was paid."""
    board = Board.objects.filter(name.lookup("")).first()
    sealed = Challenge.objects.get(date=name.start, mode=name.mode).deal.sealed
    task = POINTS.tasks(board.pk).first() if board else None
    settled = 0 if sealed or not board else task.details["start"] if task else len(rows)
    paid = dict(Row.objects.filter(board=board, points__gt=0).values_list("player", "points"))
    order = sorted((row.key, player_id) for player_id, row in rows.items())
    keys = [key for key, _ in order]
    for position, (key, player_id) in enumerate(order):
        due = points_for(key, len(keys) - bisect_right(keys, key), len(keys))
        points = due if position < settled else paid.get(player_id, 0)
        rows[player_id] = rows[player_id]._replace(points=points)
    return rows


def _totals(name: BoardName) -> _Rows:
    boards = Board.objects.filter(
        kind=Kind.SCORE, mode=name.mode, bots=name.bots, start__range=(name.start, name.end)
    )
    paid = Row.objects.filter(board__in=boards, points__gt=0).values_list("player")
    sums = paid.annotate(total=Sum("points"), played=Count("pk"))
    return {player_id: _Figures(-total, None, total, played) for player_id, total, played in sums}


def _streaks(name: BoardName) -> _Rows:
    wins = (
        Attempt.objects.filter(WON, ranked_on(name))
        .order_by("player")
        .values_list("player", "challenge__date")
    )
    longest = {
        player_id: max(streak_lengths(day for _, day in own).values())
        for player_id, own in groupby(wins, itemgetter(0))
    }
    return {player_id: _Figures(-days, days=days) for player_id, days in longest.items()}


def _differing(stored: _Rows, expected: _Rows) -> list[int]:
    return [each for each in stored.keys() | expected.keys() if stored.get(each) != expected.get(each)]


def _fault(name: BoardName, stored: _Rows, expected: _Rows) -> str | None:
    if wrong := _differing(stored, expected):
        return f"is wrong for {len(wrong)} of its players, such as player {min(wrong)}"
    order = sorted((row.key, player_id) for player_id, row in stored.items())
    sections = Section.objects.filter(name.lookup()).values_list("key", "tiebreak", "size")
    sizes = dict(sorted(({TOP: 0} | {(key, tiebreak): size for key, tiebreak, size in sections}).items()))
    starts = [*(bisect_left(order, mark) for mark in sizes), len(order)]
    if [after - first for first, after in pairwise(starts)] != list(sizes.values()):
        return "has counts that do not match its rows"
    return None


def _mend(board_id: int, stored: _Rows, expected: _Rows) -> None:
    wrong = _differing(stored, expected)
    for start in range(0, len(wrong), _BATCH):
        some = wrong[start : start + _BATCH]
        Row.objects.filter(board=board_id, player__in=some).delete()
        Row.objects.bulk_create(
            Row(board_id=board_id, player_id=each, **expected[each]._asdict())
            for each in some
            if each in expected
        )
    rebuild_sections(board_id)

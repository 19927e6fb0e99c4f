"""Writes rows together with the counts that make any rank and any page cheap to find.

A board is cut into sections of at most `LARGEST` rows, each of which knows its size. A section that
outgrows that is split, and small neighbours are joined, so there are about rows / `LARGEST` * 2.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from typing import TypeAlias

from django.db.models import BigIntegerField, F, Func, QuerySet, Value
from django.db.models.lookups import GreaterThanOrEqual, LessThan

from leaderboards.models import Row, Section

LARGEST = 512

Mark: TypeAlias = tuple[int, int]
"""A point in a board's order: a key, and a player's id."""
Sizes: TypeAlias = dict[Mark, int]

TOP: Mark = (-(1 << 62), 0)
BOTTOM: Mark = (1 << 62, 0)


class _Pair(Func):
    """An SQL row value, `(a, b)`. Both databases find one by index, even among thousands of equal keys."""

    template = "(%(expressions)s)"
    output_field = BigIntegerField()


def rows_between(board_id: int, first: Mark, until: Mark) -> QuerySet[Row]:
    """Returns the rows from `first` up to `until`. Without an end, PostgreSQL may sort the whole board."""
    own = _Pair(F("key"), F("player"))
    within = GreaterThanOrEqual(own, _Pair(*map(Value, first))), LessThan(own, _Pair(*map(Value, until)))
    # The plain `key__lte` looks redundant, but it lets PostgreSQL stop its index scan.
    return Row.objects.filter(*within, board=board_id, key__lte=until[0]).order_by("key", "player_id")


def replace_rows(old: Sequence[Row], new: Sequence[Row]) -> None:
    """Deletes and adds rows, and updates their sections. Lock the boards before you read `old`."""
    changes: defaultdict[int, list[tuple[Mark, int]]] = defaultdict(list)
    for rows, step in ((old, -1), (new, 1)):
        for row in rows:
            changes[row.board_id].append(((row.key, row.player_id), step))
    if old:
        Row.objects.filter(pk__in=[row.pk for row in old]).delete()
    Row.objects.bulk_create(new)
    before: dict[int, Sizes] = {board_id: {} for board_id in changes}
    stored = Section.objects.filter(board__in=list(changes)).order_by("pk")
    for board_id, key, tiebreak, size in stored.values_list("board", "key", "tiebreak", "size"):
        before[board_id][key, tiebreak] = size
    after = {
        board_id: _balanced(board_id, _counted(sizes, changes[board_id]))
        for board_id, sizes in before.items()
    }
    _store(before, after)


def rebuild_sections(board_id: int) -> None:
    """Rebuilds a locked board's sections from its rows."""
    Section.objects.filter(board=board_id).delete()
    _store({board_id: {}}, {board_id: _balanced(board_id, {TOP: Row.objects.filter(board=board_id).count()})})


def _counted(sizes: Sizes, changes: list[tuple[Mark, int]]) -> Sizes:
    counted = {TOP: 0} | sizes
    marks = list(counted)
    for mark, step in changes:
        counted[marks[bisect_right(marks, mark) - 1]] += step
    return counted


def _balanced(board_id: int, sizes: Sizes) -> Sizes:
    half = LARGEST // 2
    balanced: Sizes = {}
    for (mark, size), until in zip(sizes.items(), [*sizes, BOTTOM][1:], strict=True):
        if size > LARGEST:
            cuts = list(rows_between(board_id, mark, until).values_list("key", "player"))[half::half]
            balanced |= {cut: min(half, size - index * half) for index, cut in enumerate([mark, *cuts])}
        elif balanced and balanced[previous := next(reversed(balanced))] + size <= half:
            balanced[previous] += size
        else:
            balanced[mark] = size
    return balanced


def _store(before: dict[int, Sizes], after: dict[int, Sizes]) -> None:
    if gone := [(board, *mark) for board, sizes in before.items() for mark in sizes.keys() - after[board]]:
        Section.objects.filter(pk__in=gone).delete()
    changed = [
        Section(board_id=board, key=mark[0], tiebreak=mark[1], size=size)
        for board, sizes in after.items()
        for mark, size in sizes.items()
        if before[board].get(mark) != size
    ]
    Section.objects.bulk_create(
        changed, update_conflicts=True, unique_fields=["board", "key", "tiebreak"], update_fields=["size"]
    )

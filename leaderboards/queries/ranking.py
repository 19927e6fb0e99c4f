"""Reads a board by position and by key, without walking more than one section's rows."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import accumulate

from django.db import connection
from django.db.models import QuerySet

from leaderboards.boards import BoardName
from leaderboards.models import Row, Section
from leaderboards.sections import BOTTOM, rows_between

_COUNT = f"""(SELECT COUNT(*) FROM {Row._meta.db_table}
              WHERE board_id = %s AND ("key", player_id) >= (%s, %s) AND "key" < %s)"""


class Ranking:
    """Finds ranks and pages on one board. Creating it takes one query, and so does each method."""

    def __init__(self, name: BoardName) -> None:
        stored = Section.objects.filter(name.lookup()).order_by("key", "tiebreak")
        sections = list(stored.values_list("board", "key", "tiebreak", "size"))
        self._board_id = sections[0][0] if sections else 0
        self._marks = [(key, tiebreak) for _, key, tiebreak, _ in sections]
        *self._starts, self.size = accumulate((size for *_, size in sections), initial=0)

    def ahead_of(self, keys: Iterable[int]) -> dict[int, int]:
        """Returns, for each key, how many rows have a lower one. That key's rank is one more."""
        sections = {key: bisect_left(self._marks, (key, 0)) - 1 for key in keys}
        if not (self.size and sections):
            return dict.fromkeys(sections, 0)
        values = [value for key, at in sections.items() for value in (self._board_id, *self._marks[at], key)]
        with connection.cursor() as cursor:
            cursor.execute("SELECT " + ", ".join([_COUNT] * len(sections)), values)
            counts = cursor.fetchone()
        return {
            key: self._starts[at] + count for (key, at), count in zip(sections.items(), counts, strict=True)
        }

    def rows(self, start: int, count: int) -> QuerySet[Row]:
        """Returns up to `count` rows from position `start`, which counts from 0."""
        if start >= self.size:
            return Row.objects.none()
        at = bisect_right(self._starts, start) - 1
        skipped = start - self._starts[at]
        until = [*self._marks, BOTTOM][bisect_left(self._starts, start + count)]
        # A subquery, so that the skipped rows are not joined to their players and games.
        wanted = rows_between(self._board_id, self._marks[at], until).values("pk")[skipped : skipped + count]
        return Row.objects.filter(pk__in=wanted).order_by("key", "player_id")


def ranks_from(keys: Iterable[int], start: int, first_rank: int) -> list[int]:
    """Returns the ranks of the keys from position `start` on. The first may tie with earlier rows."""
    ranks: dict[int, int] = {}
    return [
        ranks.setdefault(key, position if ranks else first_rank)
        for position, key in enumerate(keys, start + 1)
    ]

"""Ranks a club's day, and adds days up into a season. Nothing here reads the database."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence

from games.results import FIRST_LOSS, points_for


class DayBoard:
    """The ranks and points of a club's members in one challenge."""

    def __init__(self, keys: Mapping[int, int]) -> None:
        self.keys = keys
        """By player id."""
        self._order = sorted(keys.values())

    def rank(self, key: int) -> int:
        return bisect_left(self._order, key) + 1

    def points(self, key: int) -> int:
        size = len(self._order)
        return points_for(key, size - bisect_right(self._order, key), size)


class Totals:
    """A season's table while it is being changed. Its lines are those of `Season.totals`."""

    def __init__(self, lines: Iterable[Sequence[int]] = ()) -> None:
        self._lines = {line[0]: list(line) for line in lines}

    def add(self, board: DayBoard, sign: int = 1) -> None:
        for player_id, key in board.keys.items():
            line = self._lines.setdefault(player_id, [player_id, 0, 0, 0])
            line[1] += sign * board.points(key)
            line[2] += sign
            line[3] += sign * (key < FIRST_LOSS)

    def lines(self) -> list[list[int]]:
        played = (line for line in self._lines.values() if line[2])
        return sorted(played, key=lambda line: (-line[1], line[0]))


def leaders_of(lines: list[list[int]]) -> list[list[int]]:
    return [line for line in lines if line[1] == lines[0][1]]

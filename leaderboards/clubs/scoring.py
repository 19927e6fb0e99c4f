"""Ranks a club's day, and adds days up into a season. Nothing here reads the database."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from datetime import date

from clubs.seasons import Season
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
    """A season's table while it is being changed. It reads and writes the fields of `SeasonTotals`.

    If only the best days count, it also keeps each player's points on each of `Season.days`. They are stored
    as one string, such as "100 0 40", so that a page need parse only the players whom it shows.
    """

    def __init__(
        self, season: Season, lines: Iterable[Sequence[int]] = (), daily_points: Mapping[str, str] = {}
    ) -> None:
        self._season = season
        self._lines = {line[0]: list(line) for line in lines}
        self._stored = daily_points
        self._changed: dict[int, list[int]] = {}

    def add(self, day: date, board: DayBoard, sign: int = 1) -> None:
        place = self._season.days.index(day)
        for player_id, key in board.keys.items():
            line, points = self._lines.setdefault(player_id, [player_id, 0, 0, 0]), sign * board.points(key)
            line[2] += sign
            line[3] += sign * (key < FIRST_LOSS)
            if self._season.best:
                self._points_by_day(player_id)[place] += points
            else:
                line[1] += points

    def _points_by_day(self, player_id: int) -> list[int]:
        if player_id not in self._changed:
            stored = parse_points(self._stored.get(str(player_id), ""))
            self._changed[player_id] = stored or [0] * len(self._season.days)
        return self._changed[player_id]

    def lines(self) -> list[list[int]]:
        for player_id, points in self._changed.items():
            self._lines[player_id][1] = sum(sorted(points, reverse=True)[: self._season.best])
        played = (line for line in self._lines.values() if line[2])
        return sorted(played, key=lambda line: (-line[1], line[0]))

    def daily_points(self) -> dict[str, str]:
        changed = {str(each): " ".join(map(str, points)) for each, points in self._changed.items()}
        return {each: text for each, text in {**self._stored, **changed}.items() if self._lines[int(each)][2]}


def parse_points(text: str) -> list[int]:
    return list(map(int, text.split()))


def best_places(points: list[int], best: int | None) -> set[int]:
    """Returns the indexes of the days that count. Of two equal days, the earlier one does."""
    return set(sorted(range(len(points)), key=points.__getitem__, reverse=True)[:best])


def leaders_of(lines: list[list[int]]) -> list[list[int]]:
    return [line for line in lines if line[1] == lines[0][1]]

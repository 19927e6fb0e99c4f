"""Carries tables into the compiled search, and shortest lines out of it."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from games.engine import RANK, RANKS, SUITS, Move, Position
from puzzles.engine.rules import BACK, Goal, empty_columns, is_reached
from puzzles.mining import search as compiled

_GOALS = {
    Goal.WIN: compiled.WIN,
    Goal.COMPLETE_RUN: compiled.COMPLETE_RUN,
    Goal.EMPTY_COLUMN: compiled.EMPTY_COLUMN,
    Goal.TURN_CARD: compiled.TURN_CARD,
}
_FACES = {card: 16 * SUITS.index(card[1]) + rank for card, rank in RANK.items()}
_WHOLE_RUNS = ["".join(rank + suit for rank in reversed(RANKS)) for suit in SUITS]
QUICK, THOROUGH = 25_000, 250_000
"""How many moves a search may try."""
_memory = cache(compiled.Search)


class TooManyTables(Exception):
    """The search was too large to finish, so it has proved nothing."""


class Shortest(NamedTuple):
    line: list[Move]
    detour: int
    """How many more moves it has than a glance at the table suggests."""


def can_be_searched(table: Position) -> bool:
    """Returns False if a whole run lies under other cards, which happens only in a composed position."""
    return not any(run in "".join(column.up) for column in table.columns for run in _WHOLE_RUNS)


def shortest(
    table: Position, goal: Goal, most: int, effort: int = THOROUGH, columns: Sequence[int] = ()
) -> Shortest | None:
    """Returns a shortest line to the goal, or None if there is none of at most `most` moves.

    `columns` is the order in which to try the columns. Another order may give another line of that length.
    """
    return _search(table, table, goal, most, effort, columns or range(table.mode.width))


def is_within_reach(start: Position, table: Position, goal: Goal, moves: int) -> bool:
    """Returns whether a puzzle's goal can still be reached from a later table, within so many moves."""
    return is_reached(goal, start, table) or bool(
        _search(start, table, goal, moves, THOROUGH, range(table.mode.width))
    )


def _search(
    start: Position, table: Position, goal: Goal, most: int, effort: int, columns: Sequence[int]
) -> Shortest | None:
    search = _memory()
    faces, under, last = list[int](), list[int](), []
    for down, up in (table.columns[index] for index in columns):
        end = compiled.FACE_DOWN if down or BACK in up else compiled.FLOOR
        for card in up:
            if card != BACK:
                under.append(end)
                end = len(faces)
                faces.append(_FACES[card])
        last.append(end)
    nodes = search.nodes
    search.faces[: len(faces)], nodes["under"][0, : len(under)] = faces, under
    nodes["last"][0, : len(last)] = last
    search.width, search.goal = len(last), _GOALS[goal]
    wanted = {Goal.WIN: table.mode.runs_to_win - len(table.runs), Goal.EMPTY_COLUMN: empty_columns(start) + 1}
    search.wanted = wanted.get(goal, 1)
    found = compiled.find_goal(search, most, effort)
    if found == compiled.GAVE_UP:
        raise TooManyTables
    if found == compiled.UNREACHABLE:
        return None
    line: list[Move] = []
    while found:
        node = nodes[found]
        line.insert(0, Move(columns[node["source"]], columns[node["target"]], int(node["size"])))
        found = node["parent"]
    return Shortest(line, len(line) - int(search.at_least))

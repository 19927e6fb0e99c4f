"""A player who tries whatever looks good, and sees only one move ahead. What they solve is too obvious."""

import random
from functools import cache
from itertools import pairwise

from games.engine import Column, Move, Position
from games.engine.cards import LINKS
from puzzles.engine.rules import Goal, after, is_blocked, legal_moves
from puzzles.mining.proving import is_within_reach

_TRIES = 20


def hasty_success(start: Position, goal: Goal, limit: int, rng: random.Random, enough: float = 1) -> float:
    """Returns the share of tries that reach the goal within the limit. It stops once over `enough`."""

    @cache
    def appeals(table: Position) -> dict[Move, float]:
        nearest = _nearest_columns(table, goal)
        return {move: _appeal(table, move, nearest) for move in legal_moves(table)}

    @cache
    def can_finish(table: Position) -> bool:
        return is_within_reach(start, table, goal, 1)

    def next_table(visited: list[Position]) -> Position | None:
        options = dict(appeals(visited[-1]))
        while options:
            [move] = rng.choices(list(options), list(options.values()))
            if (table := after(visited[-1], move)) not in visited:
                return table
            del options[move]
        return None

    def solves() -> bool:
        visited = [start]
        while not can_finish(visited[-1]):
            if len(visited) == limit or not (table := next_table(visited)):
                return False
            visited.append(table)
        return True

    solved = 0
    for _ in range(_TRIES):
        solved += solves()
        if solved / _TRIES > enough:
            break
    return solved / _TRIES


def _appeal(table: Position, move: Move, nearest: list[Column]) -> float:
    """Favours building in suit, and clearing the column that looks nearest to the goal."""
    source, target = table.columns[move.source], table.columns[move.target]
    appeal = 1.0
    if move.size < source.movable:
        appeal /= 20
    if not target.up:
        appeal /= 2 if source.down or move.size < len(source.up) else 100
    elif (target.up[-1], source.up[-move.size]) in LINKS:
        appeal *= 4
    return appeal * (6 if source in nearest else 1)


def _nearest_columns(table: Position, goal: Goal) -> list[Column]:
    if goal not in (Goal.TURN_CARD, Goal.EMPTY_COLUMN):
        return []
    pieces = {
        column: _pieces(column)
        for column in table.columns
        if column.up and not is_blocked(column) and bool(column.down) == (goal is Goal.TURN_CARD)
    }
    return [column for column in pieces if pieces[column] == min(pieces.values())]


def _pieces(column: Column) -> int:
    return 1 + sum(pair not in LINKS for pair in pairwise(column.up))

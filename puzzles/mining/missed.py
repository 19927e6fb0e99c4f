"""Finds the tables of a game on which its player dealt or resigned although a goal was within reach."""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress

from games.engine import Command, Position
from puzzles.engine.puzzle import Puzzle
from puzzles.engine.rules import SPARE_MOVES, Goal, empty_columns, table_of
from puzzles.mining.composing import compose, is_good_play
from puzzles.mining.hasty import hasty_success
from puzzles.mining.proving import TooManyTables, can_be_searched, shortest

HIGHEST_PAR = 8
MOST_TABLES_SEARCHED = 12


def missed_chances(positions: Sequence[Position], actions: Sequence[str]) -> Iterator[tuple[int, Puzzle]]:
    """Yields each puzzle with the index of its position. `actions[i]` was played on `positions[i]`."""
    searched, most_empty = set[Position](), 0
    for seq, (position, action) in enumerate(zip(positions, actions, strict=False)):
        if seq and position.unseen != positions[seq - 1].unseen:
            most_empty = 0
        most_empty = max(most_empty, empty_columns(position))
        if action in (Command.DEAL, Command.RESIGN) and position not in searched:
            searched.add(position)
            # Every column must be filled before a deal, so emptying one of those again is no missed chance.
            goals = [
                goal
                for goal in Goal
                if goal is not Goal.EMPTY_COLUMN or most_empty == empty_columns(position)
            ]
            if puzzle := _puzzle_at(position, goals):
                yield seq, puzzle
            if len(searched) == MOST_TABLES_SEARCHED:
                return


def _puzzle_at(position: Position, goals: list[Goal]) -> Puzzle | None:
    table, rng = table_of(position), random.Random(0)
    if not can_be_searched(table):
        return None
    for goal in goals:
        if goal is Goal.WIN and position.unseen:
            continue
        with suppress(TooManyTables):
            if found := shortest(table, goal, HIGHEST_PAR):
                hasty = hasty_success(table, goal, len(found.line) + SPARE_MOVES, rng)
                puzzle = compose(table, goal, found, hasty, rng)
                if is_good_play(position, puzzle.moves):
                    return puzzle
    return None

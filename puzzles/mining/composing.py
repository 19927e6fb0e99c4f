"""Makes a puzzle of a table whose goal is within reach."""

import random
from functools import reduce
from itertools import accumulate

from games.engine import Action, Position
from games.player.judging import judge
from games.player.table import SeenTable
from puzzles.engine.puzzle import Puzzle, id_for, write_table
from puzzles.engine.rules import Goal, after
from puzzles.mining.proving import Shortest, shortest
from puzzles.mining.themes import themes_of

_OTHER_LINES = 8
_LEAST_SHARE_KEPT = 0.8
"""Of the best plan's chance of winning, how much a solution must keep to count as good play."""


def compose(table: Position, goal: Goal, found: Shortest, hasty: float, rng: random.Random) -> Puzzle:
    """Returns the puzzle with its themes, and the solution that leaves the tidiest table of several.

    `hasty` is the share of tries in which the hasty player solves it.
    """
    par, width = len(found.line), table.mode.width
    others = (
        shortest(table, goal, par, columns=rng.sample(range(width), width)) for _ in range(_OTHER_LINES)
    )
    lines = [found.line, *(other.line for other in others if other)]
    lines.sort(key=lambda line: -reduce(after, line, table).progress)
    rating = 620 + 95 * par + 45 * min(found.detour, 6) + round(300 * (1 - hasty**0.5)) + 20 * (width - 7)
    themes, solution = themes_of(table, goal, lines), " ".join(map(str, lines[0]))
    return Puzzle(id_for(table, goal), table.mode.name, goal, rating, themes, write_table(table), solution)


def is_good_play(position: Position, line: list[Action]) -> bool:
    """Returns whether a line keeps nearly the chance of the coach's own plan, in the game it came from."""
    # The coach judges a line only as far as the first card that it turns.
    positions = accumulate(line[:-1], Position.after, initial=position)
    length = sum(each.unseen == position.unseen for each in positions)
    judgement = judge(SeenTable.of(position), line[:length])
    return judgement.played >= _LEAST_SHARE_KEPT * judgement.best

"""The thorough style: TD(λ) on greedy play. A table's cost learns to predict how badly its game ends."""

import numba
import numpy as np

from benchmarks.solver_training.batches import backward, batch_of, forward
from benchmarks.solver_training.learner import Learner
from games.engine import Position
from games.solver.search.piles import EMPTY
from games.solver.search.scoring import cost_after, is_pointless, prepare_costs
from games.solver.search.tables import (
    DEAL,
    PileTable,
    copy_table,
    is_stranded,
    is_won,
    lay_out,
    list_moves,
    play,
    unpack_move,
)
from games.solver.searcher import puzzle_of

RATE = 0.002
DEALS_PER_STEP = 16
_TRIES = 12
_MAX_MOVES = 400
_PATIENCE = 10
_MOVE_COST = 0.05
_LAMBDA = 0.8


def train_on(position: Position, learner: Learner) -> bool:
    """Learn from one deal, and say whether it was won."""
    puzzle = puzzle_of(position)
    puzzle.piles.network = learner.network.fields
    lay_out(puzzle)
    tables, endings = _explore(puzzle, np.zeros((_TRIES + 1) * _MAX_MOVES, PileTable.dtype))
    batch = batch_of(puzzle, tables)
    costs, vectors, sums = forward(batch, learner.network)
    backward(batch, learner.network, vectors, sums, _errors(costs, endings), learner.gradient)
    return bool((endings == 0).any())


@numba.njit
def _explore(puzzle, tables):
    """Play several games, each branching off the best so far. Only a game's last table has an ending."""
    best, length, least = tables[-_MAX_MOVES:], 1, np.inf
    endings, count = np.full(len(tables), np.nan), 0
    copy_table(puzzle.start, best[0])
    for _ in range(_TRIES):
        line, kept = best.copy(), 1 + np.random.randint(max(1, length - 4))
        end = _play_on(puzzle, line, kept)
        last = line[end - 1]
        ending = 0.0 if is_won(last) else 5 + 0.2 * (last.disorder + 4 * puzzle.width * last.stage)
        for index in range(kept, end):
            copy_table(line[index], tables[count])
            count += 1
        if end > kept:
            endings[count - 1] = ending
        if ending + _MOVE_COST * end < least:
            best, length, least = line, end, ending + _MOVE_COST * end
    return tables[:count], endings[:count]


@numba.njit
def _play_on(puzzle, line, length):
    """Extend a line greedily, after one adventurous move, until it is won or gets nowhere."""
    met = set(line["key"][:length])
    noise, idle, tidiest = 3.0, 0, line[length - 1].disorder
    while length < _MAX_MOVES - 1 and not is_won(line[length - 1]):
        table, after = line[length - 1], line[length]
        if not _choose(puzzle, table, after, line[-1], met, idle, noise):
            break
        met.add(after.key)
        idle += 1
        if after.stage != table.stage or after.disorder < tidiest:
            idle, tidiest = 0, after.disorder
        noise, length = 0.2, length + 1
    return length


@numba.njit
def _choose(puzzle, table, chosen, child, met, idle, noise):
    """Make `chosen` the cheapest new table. A player out of patience only fills gaps and deals."""
    least = np.inf
    prepare_costs(puzzle, table)
    for move in puzzle.moves[: list_moves(puzzle, table)]:
        fills = table.stage > 0 and idle < 2 * _PATIENCE and table.piles[unpack_move(move)[1]] == EMPTY
        if is_pointless(puzzle, table, move) or (idle >= _PATIENCE and move != DEAL and not fills):
            continue
        play(puzzle, table, move, child)
        if child.key in met or is_stranded(puzzle, child):
            continue
        price = -1e9 if is_won(child) else cost_after(puzzle, table, move, child) + noise * np.random.random()
        if price < least:
            least = price
            copy_table(child, chosen)
    return least < np.inf


@numba.njit
def _errors(costs, endings):
    errors, target = np.empty_like(costs), 0.0
    for index in range(len(costs) - 1, -1, -1):
        last = not np.isnan(endings[index])
        if last:
            target = endings[index]
        errors[index] = costs[index] - target
        target = _MOVE_COST + (target if last else _LAMBDA * target + (1 - _LAMBDA) * costs[index])
    return errors

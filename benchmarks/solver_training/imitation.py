"""The direct style: at each depth of a beam's win, the winning table learns to cost less than its rivals."""

import random
from collections import deque

import numba
import numpy as np

from benchmarks.solver_training.batches import Batch, backward, batch_of, forward
from benchmarks.solver_training.learner import Learner
from games.engine import Position
from games.solver.search.beam import advance_beam
from games.solver.search.tables import WON, PileTable, copy_table, lay_out, list_moves, play
from games.solver.searcher import DIRECT, new_beam, puzzle_of

RATE = 0.0003
DEALS_PER_STEP = 1
_BREADTHS = (12, 60)
_RIVALS = 19
_WINS_PER_STEP = 4

_wins: deque[Batch] = deque(maxlen=10_000)


def train_on(position: Position, learner: Learner) -> bool:
    """Try one deal, learn from a few of the wins so far, and say whether this one was won."""
    won = any(_remember_win(position, learner, breadth) for breadth in _BREADTHS)
    for _ in range(_WINS_PER_STEP if _wins else 0):
        batch = _wins[int(len(_wins) * random.random() ** 0.5)]
        costs, vectors, sums = forward(batch, learner.network)
        costs = costs.reshape(-1, _RIVALS + 1)
        chances = np.exp(costs.min(axis=1, keepdims=True) - costs)
        errors = -chances / chances.sum(axis=1, keepdims=True)
        errors[:, 0] += 1
        backward(batch, learner.network, vectors, sums, errors.ravel(), learner.gradient)
    return won


def _remember_win(position: Position, learner: Learner, breadth: int) -> bool:
    puzzle, beam = puzzle_of(position), new_beam(DIRECT._replace(margin=1000), breadth, 400)
    puzzle.piles.network = learner.network.fields
    lay_out(puzzle)
    if advance_beam(puzzle, beam, 1 << 30) != WON:
        return False
    picked = np.zeros((beam.depth, _RIVALS + 1), PileTable.dtype)
    _pick(puzzle, beam, np.zeros(beam.tree.count, PileTable.dtype), picked)
    _wins.append(batch_of(puzzle, picked.ravel()))
    return True


@numba.njit
def _pick(puzzle, beam, kept, picked):
    """For each depth, the winning line's table and then its rivals. Half share its stage, if they can."""
    parents, starts = beam.tree.parents, _rebuild(puzzle, beam, kept)
    winner = parents[len(kept) - 1]
    for depth in range(len(picked), 0, -1):
        tables = picked[depth - 1]
        copy_table(kept[winner], tables[0])
        winner = parents[winner]
        for rival in range(1, _RIVALS + 1):
            for _ in range(8):
                if rival % 2:
                    copy_table(kept[np.random.randint(starts[depth], starts[depth + 1])], tables[rival])
                else:
                    parent = winner if rival <= 4 else np.random.randint(starts[depth - 1], starts[depth])
                    _play_at_random(puzzle, kept[parent], tables[rival])
                same_stage = tables[rival].stage == tables[0].stage
                if tables[rival].key != tables[0].key and (same_stage or rival > _RIVALS // 2):
                    break


@numba.njit
def _rebuild(puzzle, beam, kept):
    """Replay the tree into `kept`, and find the step at which each depth starts."""
    depths, starts = np.zeros(len(kept), np.int64), np.ones(beam.depth + 3, np.int64)
    starts[0] = 0
    copy_table(puzzle.start, kept[0])
    for step in range(1, len(kept)):
        parent = beam.tree.parents[step]
        play(puzzle, kept[parent], np.int64(beam.tree.moves[step]), kept[step])
        depths[step] = depths[parent] + 1
        starts[depths[step] + 1] = step + 1
    return starts


@numba.njit
def _play_at_random(puzzle, table, after):
    count = list_moves(puzzle, table)
    copy_table(table, after)
    if count:
        play(puzzle, table, puzzle.moves[np.random.randint(count)], after)

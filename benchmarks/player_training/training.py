"""Temporal-difference learning: play some games, learn from the latest, and go round again."""

from collections import deque

import numba
import numpy as np

from benchmarks.player_training.learner import Learner, Weights
from benchmarks.player_training.self_play import CUT_SHORT, GOES_ON, Games, play_games
from games.compiling import Array
from games.engine import MODES
from games.player.levels import Effort
from games.player.search.features import FEATURES
from games.player.search.network import network_of
from games.player.search.planner import Planner

_DECISIONS = {
    "spiderette-1": 900,
    "spiderette-2": 2000,
    "spiderette-4": 1600,
    "spider-1": 300,
    "spider-2": 700,
    "spider-4": 1000,
}
"""How many are played in a round."""
_MEMORY = 250
"""The most rounds that are kept to learn from."""
_REPEATS = 4
"""How often a decision is learnt from, on average."""
_BATCH = 512
_TRACE = 0.7


class Trainer:
    def __init__(self, seed: int, shipped: Weights | None) -> None:
        self.rng = np.random.default_rng(seed)
        self.learner = Learner(self.rng, shipped)
        self.planner, self.effort = Planner(), Effort(0, 0, 0)
        self.rounds: deque[Games] = deque(maxlen=_MEMORY)

    def play_round(self, effort: Effort) -> Games:
        planner = self.planner
        if effort != self.effort:
            planner.tables, planner.most_tables, planner.shortlist = self.effort = effort
            self.rounds = deque(list(self.rounds)[-_REPEATS:], maxlen=_MEMORY)
        network = network_of(self.learner.shipped())
        parts = [
            play_games(MODES[name], planner, network, decisions, self.rng, learning=True)
            for name, decisions in _DECISIONS.items()
        ]
        games = _joined(parts)
        counts = np.bincount(games.features, minlength=FEATURES) / len(games.modes)
        self.learner.recentre(counts, 0.01 if self.rounds else 1)
        self.rounds.append(games)
        return games

    def learn(self, rate: float) -> None:
        """From a few rounds, the later ones more often, with targets worked out afresh."""
        picks = len(self.rounds) * self.rng.random(_REPEATS) ** 0.5
        games = _joined([self.rounds[int(pick)] for pick in picks])
        targets = _targets(self.learner.predict(games), games.regrets, games.results)
        for rows in np.array_split(self.rng.permutation(len(targets)), len(targets) // _BATCH):
            self.learner.step(games, rows, targets[rows], rate)


def _joined(parts: list[Games]) -> Games:
    offsets = np.cumsum([0, *(len(part.features) for part in parts)])
    moved = [part._replace(spans=part.spans + offset) for part, offset in zip(parts, offsets, strict=False)]
    return Games(*map(np.concatenate, zip(*moved, strict=True)))


@numba.njit
def _targets(predictions: Array, regrets: Array, results: Array) -> Array:
    """For each table, a blend of the next one's prediction and the next one's target."""
    targets = results.copy()
    for row in range(len(targets) - 1, -1, -1):
        for output in range(2):
            if results[row, 0] == CUT_SHORT:
                targets[row, output] = predictions[row, output]
            elif results[row, 0] == GOES_ON:
                blend = (1 - _TRACE) * predictions[row + 1, output] + _TRACE * targets[row + 1, output]
                targets[row, output] = min(1, blend + (regrets[row + 1] if output == 0 else 0))
    return targets

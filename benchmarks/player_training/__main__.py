"""Trains the network on fresh deals of every mode, and replaces games/player/search/weights.npz."""

import argparse
import time
from pathlib import Path

import numpy as np

from benchmarks.player_training.self_play import CUT_SHORT, GOES_ON, Games
from benchmarks.player_training.training import Trainer
from games.engine import MODES
from games.player.levels import HINT, Effort
from games.player.search.network import WEIGHTS

_REPORT_SECONDS = 60
_QUICK, _QUICK_SHARE = Effort(1200, 8000, 6), 0.75
"""Most games are played quickly. The last are played as hints are, so that the chances are those of hints."""


def report(rounds: list[Games]) -> str:
    """The share won in each mode. A game that was cut short counts as its last chance."""
    modes, chances, results = (
        np.concatenate([getattr(games, name) for games in rounds]) for name in ("modes", "chances", "results")
    )
    won, ended = np.where(results[:, 0] == CUT_SHORT, chances, results[:, 0]), results[:, 0] != GOES_ON
    shares = (f"{name} {won[ended & (modes == mode)].mean():.1%}" for mode, name in enumerate(MODES))
    return f"{len(modes)} decisions; won {', '.join(shares)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=1200, help="of CPU time")
    parser.add_argument("--rates", type=float, nargs=2, default=(6e-4, 3e-5), help="at the start and the end")
    parser.add_argument("--afresh", action="store_true", help="start from random weights, not the shipped")
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    trainer = Trainer(options.seed, None if options.afresh else np.load(WEIGHTS))
    start, spent, reported, rounds = time.process_time(), 0.0, 0.0, []
    while spent < options.seconds:
        rounds.append(trainer.play_round(_QUICK if spent < _QUICK_SHARE * options.seconds else HINT))
        trainer.learn(np.interp(spent, (0, options.seconds), options.rates))
        spent = time.process_time() - start
        if spent >= min(reported + _REPORT_SECONDS, options.seconds):
            print(f"{spent:.0f} s: {report(rounds)}", flush=True)
            reported, rounds = spent, []
            np.savez_compressed(options.output, **trainer.learner.shipped())


if __name__ == "__main__":
    main()

"""Trains the network on fresh deals of every mode, and replaces games/player/search/weights.npz."""

import argparse
import pickle
import time
from pathlib import Path

import numpy as np

from benchmarks.player_training.self_play import CUT_SHORT, GOES_ON, Games
from benchmarks.player_training.training import Trainer
from games.engine import MODES
from games.player.search.network import WEIGHTS
from games.player.search.planner import Planner

_REPORT_SECONDS = 30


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
    parser.add_argument("--seconds", type=float, default=1800, help="of CPU time")
    parser.add_argument("--rates", type=float, nargs=2, default=(1e-3, 1e-4), help="at the start and the end")
    parser.add_argument("--tables", type=int, default=600, help="for each search")
    parser.add_argument("--checkpoint", type=Path, help="a file to go on from if it exists, and to save to")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    resuming = options.checkpoint and options.checkpoint.exists()
    trainer = pickle.loads(options.checkpoint.read_bytes()) if resuming else Trainer(options.seed)
    planner = Planner()
    planner.tables, planner.most_tables, planner.shortlist = options.tables, 10 * options.tables, 3
    start, spent, reported, rounds = time.process_time(), 0.0, 0.0, []
    while spent < options.seconds:
        rounds.append(trainer.play_round(planner))
        trainer.learn(np.interp(spent, (0, options.seconds), options.rates))
        spent = time.process_time() - start
        if spent >= min(reported + _REPORT_SECONDS, options.seconds):
            print(f"{spent:.0f} s: {report(rounds)}", flush=True)
            reported, rounds = spent, []
            np.savez_compressed(WEIGHTS, **trainer.learner.shipped())
    if options.checkpoint:
        options.checkpoint.write_bytes(pickle.dumps(trainer))


if __name__ == "__main__":
    main()

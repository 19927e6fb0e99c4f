"""Train one network on fresh deals, and replace its file under games/solver/search/weights/."""

import argparse
import random
from pathlib import Path
from statistics import fmean

import numpy as np

from benchmarks.solver_training import imitation, self_play
from benchmarks.solver_training.learner import Learner
from games.engine import MODES, shuffled
from games.solver.search.network import WEIGHTS, Network, Style
from games.solver.searcher import clock

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("mode", choices=MODES, help="the deals to learn from")
parser.add_argument("style", type=Style, choices=[Style.THOROUGH, Style.DIRECT])
parser.add_argument("checkpoint", type=Path, help="where to save the learner's own weights, as .npz")
parser.add_argument("--resume", type=Path, help="a checkpoint to start from, of any mode or style")
parser.add_argument("--output", type=Path, help="a file to write in place of the shipped one")
parser.add_argument("--seconds", type=float, default=180)
options = parser.parse_args()

mode, learner, rng = MODES[options.mode], Learner(options.resume), random.Random()
method = self_play if options.style is Style.THOROUGH else imitation
method.train_on(shuffled(MODES[f"{mode.game}-1"], random.Random(0)), learner)  # Compiles, off the clock.
start = clock()
for tenth in range(1, 11):
    won: list[bool] = []
    while (done := (clock() - start) / options.seconds) < tenth / 10 or not won:
        won += [method.train_on(shuffled(mode, rng), learner) for _ in range(method.DEALS_PER_STEP)]
        learner.step(method.RATE * min(1, max(0.02, 1.52 - 1.5 * done)))
    print(f"{tenth:2}/10: won {fmean(won):.1%} of {len(won)} deals", flush=True)

np.savez(options.checkpoint, **learner.weights)
stored = {name: getattr(learner.network, name).astype(np.float16) for name in Network.__annotations__}
np.savez_compressed(options.output or WEIGHTS / f"{mode.game}-{options.style}.npz", **stored)

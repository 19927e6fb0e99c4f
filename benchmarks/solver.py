"""Measures what `spiderette screen` does not: par, the cold start, short budgets and memory."""

import argparse
import os
import resource
import statistics
import subprocess
import sys
import tempfile

from games.engine import MODES, Mode
from games.solver.screening import numbered_deal
from games.solver.searcher import clock
from games.solver.shortening import shorten
from games.solver.solving import Verdict, solve, warm_up

_FIRST_SOLVE = """
import random
from games.engine import MODES, shuffled
from games.solver.solving import solve
solve(shuffled(MODES["spiderette-4"], random.Random(0)), 1)
"""


def par(mode: Mode, options: argparse.Namespace) -> None:
    """The first line and the shortened one, on the first deals that are won within a second."""
    firsts, pars, number = [], [], 0
    while len(pars) < options.deals:
        position = numbered_deal(mode, options.seed, number)
        number += 1
        if line := solve(position, 1).line:
            firsts.append(len(line))
            pars.append(len(shorten(position, line, options.seconds)))
    first, shortened = statistics.median(firsts), statistics.median(pars)
    print(f"{mode.name}: median {first} moves at first, {shortened} shortened, at most {max(pars)}")


def budget(mode: Mode, options: argparse.Namespace) -> None:
    """How long the calls take that run out of time, as the caller sees it."""
    warm_up()
    times = []
    for number in range(options.deals):
        position, start = numbered_deal(mode, options.seed, number), clock()
        if solve(position, options.seconds).verdict is Verdict.UNKNOWN:
            times.append(clock() - start)
    longest = f"the longest took {max(times):.4f} s" if times else "none ran out of time"
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{mode.name}: {len(times)} of {options.deals} unknown, {longest}; peak memory {peak:.0f} MB")


def start() -> None:
    """CPU time from starting Python to the first verdict, with an empty cache and then a full one."""
    with tempfile.TemporaryDirectory() as cache:
        for name in ("cold", "warm"):
            before = os.times()
            subprocess.run(
                [sys.executable, "-c", _FIRST_SOLVE], env=os.environ | {"NUMBA_CACHE_DIR": cache}, check=True
            )
            after = os.times()
            print(f"{name}: {sum(after[2:4]) - sum(before[2:4]):.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=("par", "budget", "start"))
    parser.add_argument("--modes", nargs="+", choices=MODES, default=list(MODES)[:3])
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=2)
    options = parser.parse_args()
    if options.measure == "start":
        start()
    else:
        for name in options.modes:
            {"par": par, "budget": budget}[options.measure](MODES[name], options)


if __name__ == "__main__":
    main()

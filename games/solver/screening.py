"""Solves many seeded deals, to measure how many can be won and how strong the solver is."""

import math
import multiprocessing
import random
import signal
import statistics
from collections.abc import Generator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from games.engine import Mode, Position, shuffled
from games.solver.solving import Solution, Verdict, solve, warm_up

_Z_95 = statistics.NormalDist().inv_cdf(0.975)


def numbered_deal(mode: Mode, seed: int, number: int) -> Position:
    """Returns the deal that a seed and a number give on every machine. Never use it for a real game."""
    return shuffled(mode, random.Random(f"{seed}/{number}"))


def screen(mode: Mode, seed: int, deals: int, seconds: float, jobs: int) -> Generator[Solution, None, None]:
    """Yields the solution of each deal, in order."""
    # Compiled once here, so that each job only loads the result.
    warm_up()
    solve_deal = partial(_solve_deal, mode, seed, seconds)
    if min(jobs, deals) == 1:
        yield from map(solve_deal, range(deals))
        return
    pool = ProcessPoolExecutor(
        min(jobs, deals),
        multiprocessing.get_context("spawn"),
        # Ctrl-C is for the parent, which stops the jobs.
        initializer=signal.signal,
        initargs=(signal.SIGINT, signal.SIG_IGN),
    )
    try:
        yield from pool.map(solve_deal, range(deals))
    finally:
        pool.shutdown(cancel_futures=True)


def _solve_deal(mode: Mode, seed: int, seconds: float, number: int) -> Solution:
    return solve(numbered_deal(mode, seed, number), seconds)


def wilson_interval(count: int, total: int) -> tuple[float, float]:
    """Returns the 95% confidence interval of a share, by a method that also holds near 0 and 1."""
    centre = count + _Z_95**2 / 2
    reach = _Z_95 * math.sqrt(count * (total - count) / total + _Z_95**2 / 4)
    return max(0, (centre - reach) / (total + _Z_95**2)), min(1, (centre + reach) / (total + _Z_95**2))


def summary(solutions: Sequence[Solution]) -> list[str]:
    total = len(solutions)
    counts = {verdict.value: sum(found.verdict is verdict for found in solutions) for verdict in Verdict}
    counts["decided"] = total - counts[Verdict.UNKNOWN]
    rows = []
    for name, count in counts.items():
        low, high = wilson_interval(count, total)
        rows.append(f"{name:9}{count:7}  {count / total:7.2%}  (95% interval {low:.2%} to {high:.2%})")
    rows.append(f"{'seconds':9}{_spread([found.seconds for found in solutions], '.3f')}")
    if lengths := [len(found.line) for found in solutions if found.line]:
        rows.append(f"{'moves':9}{_spread(lengths, '.0f')}")
    return rows


def _spread(values: Sequence[float], form: str) -> str:
    ninetieth = sorted(values)[math.ceil(0.9 * len(values)) - 1]
    return (
        f"median {statistics.median(values):{form}}, mean {statistics.fmean(values):{form}}, "
        f"90th percentile {ninetieth:{form}}, most {max(values):{form}}"
    )

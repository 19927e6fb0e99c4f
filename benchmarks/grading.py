"""Do the grades separate? Grade winnable deals, then play them again on fresh luck, and by hints alone.

python -m benchmarks.grading [--deals 150] [--seed 1] [--mode spiderette-2]
"""

import argparse
import random
import time
from statistics import mean

from benchmarks.hints import follow
from games.difficulty import Difficulty
from games.engine import MODES, Mode, Position, shuffled
from games.hints import hint
from games.solver.grading import grade
from games.solver.solving import Verdict, solve


def winnable_deals(mode: Mode, count: int, seed: int) -> list[Position]:
    rng = random.Random(f"{mode.name} {seed}")
    deals: list[Position] = []
    while len(deals) < count:
        if solve(deal := shuffled(mode, rng), seconds=1).verdict is Verdict.WINNABLE:
            deals.append(deal)
    return deals


def report(mode: Mode, count: int, seed: int) -> str:
    deals = winnable_deals(mode, count, seed)
    grade(deals[0])  # Compiles.
    began = time.process_time()
    grades = [grade(deal, seed=0) for deal in deals]
    seconds = (time.process_time() - began) / count
    groups = [
        [d for d, g in zip(deals, grades, strict=True) if g.difficulty is level] for level in Difficulty
    ]
    shares = [len(group) / count for group in groups]
    fresh = [mean([grade(deal, seed=1).win_rate for deal in group] or [0]) for group in groups]
    hinted = [mean([follow(hint, deal, []).progress for deal in group] or [0]) for group in groups]
    cells = [
        mode.name,
        str(count),
        " / ".join(f"{share:.0%}" for share in shares),
        " / ".join(f"{rate:.0%}" for rate in fresh),
        " / ".join(f"{progress:.0f}" for progress in hinted),
        f"{mean(g.win_rate > 0 for g in grades):.0%}",
        f"{seconds:.2f}",
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=150, help="per Spiderette mode; Spider gets half")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--mode", choices=MODES, action="append")
    options = parser.parse_args()
    print("Easy / medium / hard:\n")
    print("| Mode | Deals | Share | Wins on fresh runs | Progress by hints | Ever won | Seconds a deal |")
    print("|---" * 7 + "|")
    for mode in (MODES[name] for name in options.mode or MODES):
        count = options.deals if mode.game == "spiderette" else max(1, options.deals // 2)
        print(report(mode, count, options.seed), flush=True)


if __name__ == "__main__":
    main()

"""How long a review takes, and how often it names the very move, on games lost by a plausible player.

python -m benchmarks.review [--games 30] [--seed 1] [--mode spiderette-2]
"""

import argparse
import os
import random
import statistics
import time
from itertools import accumulate

import django

from games.engine import MODES, Mode, Play, shuffled
from games.player.levels import LEVELS
from games.player.playing import ComputerPlayer, play_out
from games.solver.solving import solve

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spiderette_site.settings")
django.setup()

from reviews.analysis import ReviewAnalysis  # noqa: E402
from reviews.game_tree import GameTree  # noqa: E402
from reviews.notes import Notes  # noqa: E402
from reviews.schemas import Findings  # noqa: E402


def lost_game(mode: Mode, rng: random.Random) -> GameTree:
    """A winnable deal, that a middling player with a few undos has lost."""
    while True:
        start = shuffled(mode, rng)
        if (line := solve(start, seconds=1).line) is None:
            continue
        end, steps = play_out(start, ComputerPlayer(LEVELS[3], rng.getrandbits(32), undos=15))
        if not end.position.won:
            actions = [step.action for step in steps]
            tree = GameTree(
                accumulate(actions, Play.after, initial=Play.begin(start)), list(map(str, actions))
            )
            tree.prove_winnable(0, list(map(str, line)))
            return tree


def review(tree: GameTree) -> tuple[float, Findings]:
    times = [1000 * seq for seq in range(len(tree.positions))]
    began, work = time.process_time(), ReviewAnalysis(tree, times, Notes())
    while work.advance():
        pass
    return time.process_time() - began, work.result(done=True)


def report(mode: Mode, count: int, seed: int) -> str:
    rng = random.Random(f"{mode.name} {seed}")
    times, findings = zip(*(review(lost_game(mode, rng)) for _ in range(count)), strict=True)
    moments = [found.moments[0] for found in findings]
    exact = [m for m in moments if m.played is None or m.lost_by == m.seq + 1]
    marks = [mark for found in findings for mark in found.timeline]
    cells = [
        mode.name,
        str(count),
        f"{statistics.median(times):.1f}",
        f"{max(times):.1f}",
        f"{1 - marks.count('unknown') / len(marks):.0%}",
        str(len(exact)),
        " / ".join(str(sum(m.blind is blind for m in exact if m.played)) for blind in (True, False, None)),
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=30, help="per Spiderette mode; Spider gets a fifth")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--mode", choices=MODES, action="append")
    options = parser.parse_args()
    print("| Mode | Games | Median s | Worst s | Tables decided | Exact move | Bad luck / mistake / untold |")
    print("|---" * 7 + "|")
    for mode in (MODES[name] for name in options.mode or MODES):
        count = options.games if mode.game == "spiderette" else max(1, options.games // 5)
        print(report(mode, count, options.seed), flush=True)


if __name__ == "__main__":
    main()

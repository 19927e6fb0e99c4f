"""The share of random deals won by following hints alone, beside a greedy player, and a hint's cost.

python -m benchmarks.hints [--deals 400] [--seed 1] [--mode spiderette-2]
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable
from itertools import takewhile

from games.engine import MODES, RANK, Action, Command, Mode, Move, Play, Position, shuffled
from games.hints import hint

Adviser = Callable[[Play], Action | None]


def greedy(play: Play) -> Action | None:
    """The best-looking single move. When there is none, fill the gaps and deal."""
    position = play.position
    since_new_card = takewhile(lambda earlier: earlier.unseen == position.unseen, play.trail())
    best = _best_move(position)
    if best and all(map(_best_move, since_new_card)):
        return best
    if Command.DEAL in position.legal():
        return Command.DEAL
    columns = position.columns
    fills = [
        move
        for move in _moves(position)
        if not columns[move.target].up and move.size < sum(map(len, columns[move.source]))
    ]
    return fills[0] if fills and position.stock else None


def _moves(position: Position) -> list[Move]:
    return [action for action in position.legal() if isinstance(action, Move)]


def _best_move(position: Position) -> Move | None:
    best = max(_moves(position), key=lambda move: _appeal(position, move), default=None)
    return best if best and _appeal(position, best)[0] > 0 else None


def _appeal(position: Position, move: Move) -> tuple[int, int]:
    down, up = position.columns[move.source]
    onto = position.columns[move.target].up[-1:]
    card, under = up[-move.size], up[: -move.size][-1:]

    def fit(base: tuple[str, ...]) -> int:
        return 0 if not base or RANK[base[0]] != RANK[card] + 1 else 3 if base[0][1] == card[1] else 1

    if not onto:
        return (2 if down and not under else 1 if under and not fit(under) else 0), RANK[card]
    return fit(onto) - fit(under) + (0 if under else 2), RANK[card]


def follow(adviser: Adviser, start: Position, costs: list[float]) -> Play:
    play = Play.begin(start)
    while not play.finished:
        began = time.process_time()
        action = adviser(play)
        costs.append(time.process_time() - began)
        if action is None:
            break
        play = play.after(action)
    return play


def report(mode: Mode, count: int, seed: int) -> str:
    rng = random.Random(f"{mode.name} {seed}")
    deals = [shuffled(mode, rng) for _ in range(count)]
    costs: list[float] = []
    hinted = [follow(hint, deal, costs) for deal in deals]
    baseline = [follow(greedy, deal, []) for deal in deals]
    cells = [mode.name, str(count)]
    for plays in (hinted, baseline):
        cells.append(f"{sum(play.position.won for play in plays) / count:.1%}")
        cells.append(f"{statistics.mean(play.progress for play in plays):.0f}")
    cells.append(str(max(play.moves for play in hinted)))
    cuts = statistics.quantiles(costs, n=100)
    cells += [f"{1000 * cost:.1f}" for cost in (cuts[49], cuts[98], max(costs))]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=400, help="per Spiderette mode; Spider gets a quarter")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--mode", choices=MODES, action="append")
    options = parser.parse_args()
    outcomes = "Hints win | Progress | Greedy wins | Progress | Most hints in a game"
    print(f"| Mode | Deals | {outcomes} | Median ms | p99 ms | Worst ms |")
    print("|---" * 10 + "|")
    for mode in (MODES[name] for name in options.mode or MODES):
        count = options.deals if mode.game == "spiderette" else max(1, options.deals // 4)
        print(report(mode, count, options.seed), flush=True)


if __name__ == "__main__":
    main()

"""The share of random deals won by the player who sees only the table, its cost, and its calibration.

python -m benchmarks.player [--mode spiderette-2] [--player 5] [--player hints] [--undos] [--deals 1000]
"""

import argparse
import random
import statistics
import time
from collections import defaultdict

from games.engine import MODES, Mode, Play, Position, shuffled
from games.player.advice import advise
from games.player.levels import LEVELS
from games.player.playing import ComputerPlayer, play_out, warm_up
from games.player.table import SeenTable
from games.solver.screening import wilson_interval

PLAYERS = [*map(str, LEVELS), "hints"]
Forecasts = list[tuple[float, bool]]


def follow_hints(start: Position, costs: list[float], forecasts: Forecasts) -> Play:
    """Only the hints that need a search are timed. Those that go on with a plan are far cheaper."""
    play, chances = Play.begin(start), []
    while not play.finished:
        began = time.process_time()
        plan = advise([SeenTable.of(play.position)])
        costs.append(time.process_time() - began)
        if plan is None:
            break
        chances.append(plan.chance)
        for action in plan.actions:
            play = play.after(action)
    forecasts += [(chance, play.position.won) for chance in chances if 0 < chance < 1]
    return play


def report(mode: Mode, player: str, options: argparse.Namespace, forecasts: Forecasts) -> str:
    count = options.deals if mode.game == "spiderette" else max(1, options.deals * 3 // 10)
    rng = random.Random(f"{mode.name} {options.seed}")
    plays, seconds, costs = [], [], list[float]()
    for number in range(count):
        deal, began = shuffled(mode, rng), time.process_time()
        if player == "hints":
            plays.append(follow_hints(deal, costs, forecasts))
        else:
            level = LEVELS[int(player)]
            plays.append(
                play_out(deal, ComputerPlayer(level, number, level.undos if options.undos else 0))[0]
            )
        seconds.append(time.process_time() - began)
    wins = [play.moves for play in plays if play.position.won]
    low, high = wilson_interval(len(wins), count)
    cells = [mode.name, player, str(count), f"{len(wins) / count:.1%}", f"{low:.1%} to {high:.1%}"]
    cells += [f"{statistics.median(wins):.0f}" if wins else "", f"{statistics.mean(seconds):.3f}"]
    cells.append(f"{max(seconds):.2f}")
    cuts = statistics.quantiles(costs, n=100) if len(costs) > 1 else []
    cells.append(", ".join(f"{1000 * cost:.1f}" for cost in (cuts[49], cuts[98], max(costs))) if cuts else "")
    return f"| {' | '.join(cells)} |"


def calibration(forecasts: Forecasts) -> list[str]:
    tenths = defaultdict(list)
    for forecast in forecasts:
        tenths[int(10 * forecast[0])].append(forecast)
    rows = ["| Chance | Tables | Predicted | Won |", "|---" * 4 + "|"]
    for tenth, found in sorted(tenths.items()):
        predicted, won = map(statistics.fmean, zip(*found, strict=True))
        rows.append(f"| {10 * tenth} to {10 * tenth + 10}% | {len(found)} | {predicted:.1%} | {won:.1%} |")
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000, help="per Spiderette mode; Spider gets 30%%")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--mode", choices=MODES, action="append")
    parser.add_argument("--player", choices=PLAYERS, action="append", help="a level, or following hints")
    parser.add_argument("--undos", action="store_true", help="give each level its bot's undos")
    options = parser.parse_args()
    warm_up()
    costs = "Mean CPU s | Most CPU s | A hint's ms: median, p99, most"
    print(f"| Mode | Player | Deals | Won | 95% interval | Median moves to win | {costs} |")
    print("|---" * 9 + "|")
    forecasts = defaultdict[str, Forecasts](list)
    for player in options.player or PLAYERS:
        for mode in (MODES[name] for name in options.mode or MODES):
            print(report(mode, player, options, forecasts[mode.game]), flush=True)
    for game, found in forecasts.items():
        if found:
            print("", f"Calibration in {game}:", "", *calibration(found), sep="\n")


if __name__ == "__main__":
    main()

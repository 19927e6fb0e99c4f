"""Do the grades hold? Grades random deals, and lets fresh tries and the bots loose on those above the floor.

python -m benchmarks.grading [--deals 200] [--seed 1] [--mode spiderette-2] [--bot-deals 100] [--save]
"""

import argparse
import json
import os
import random
import time
from statistics import fmean

import django
import msgspec

from games.difficulty import FAIR_WIN_RATE, Difficulty
from games.engine import MODES, Command, Mode, Position, shuffled
from games.player.bots import bot_game
from games.player.grading import TRIES, grade, win_rate
from games.player.playing import warm_up

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spiderette_site.settings")
django.setup()

from games.policies import usual_time_limit  # noqa: E402
from races.ghosts.bots import BOTS, MEASURED, BotFigures, bot_log  # noqa: E402

_FRESH_TRIES = 3


def check_grades(mode: Mode, count: int, seed: int) -> list[Position]:
    """Prints a row, and gives the deals that are above the floor."""
    rng, began = random.Random(f"grading {mode.name} {seed}"), time.process_time()
    grades = {deal: grade(deal) for deal in (shuffled(mode, rng) for _ in range(count))}
    seconds = (time.process_time() - began) / count
    fair = [deal for deal in grades if grades[deal].win_rate >= FAIR_WIN_RATE]
    groups = [[deal for deal in fair if grades[deal].difficulty is each] for each in Difficulty]
    seeds = range(TRIES[mode.game], TRIES[mode.game] + _FRESH_TRIES)
    shares = [len(group) / count for group in groups]
    fresh = [f"{fmean(win_rate(deal, seeds) for deal in group):.0%}" if group else "none" for group in groups]
    cells = [mode.name, str(count), " / ".join(f"{share:.0%}" for share in shares), f"{1 - sum(shares):.0%}"]
    print("|", " | ".join([*cells, " / ".join(fresh), f"{seconds:.2f}"]), "|", flush=True)
    return fair


def measure_bot(deals: list[Position], level: int) -> BotFigures:
    mode, rng = deals[0].mode.name, random.Random(level)
    logs = [list(bot_log(bot_game(deal, level, seed), level, rng)) for seed, deal in enumerate(deals)]
    wins = [
        log[-1].action != Command.RESIGN and log[-1].at_ms < 1000 * usual_time_limit(mode) for log in logs
    ]
    pace = sum(log[-1].at_ms for log in logs) / sum(map(len, logs)) / 1000
    return BotFigures(mode, level, BOTS[level].name, len(deals), round(fmean(wins), 3), round(pace, 1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=200, help="per mode")
    parser.add_argument("--bot-deals", type=int, default=100, help="the most that each bot plays in a mode")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--mode", choices=MODES, action="append")
    parser.add_argument("--save", action="store_true", help="store the bots' figures, for the site to show")
    options = parser.parse_args()
    warm_up()
    print("| Mode | Deals | Easy / medium / hard | Under the floor | Fresh tries won | CPU s a deal |")
    print("|---" * 6 + "|")
    figures = {(each["mode"], each["level"]): each for each in json.loads(MEASURED.read_bytes())}
    for name in options.mode or MODES:
        if deals := check_grades(MODES[name], options.deals, options.seed)[: options.bot_deals]:
            figures |= {(name, level): msgspec.to_builtins(measure_bot(deals, level)) for level in BOTS}
    rows = [json.dumps(figures[name, level]) for name in MODES for level in BOTS if (name, level) in figures]
    print("", *rows, sep="\n")
    if options.save:
        MEASURED.write_text("[\n" + ",\n".join(rows) + "\n]\n")


if __name__ == "__main__":
    main()

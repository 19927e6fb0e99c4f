"""Who is flagged for knowing the hidden cards? Simulates cheats and honest players on deals fit for the pool.

python -m benchmarks.foresight [--deals 60] [--seed 1] [--mode spiderette-2]
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice
from statistics import fmean

from games.difficulty import FAIR_WIN_RATE, Difficulty
from games.engine import MODES, Action, Command, Mode, Move, Play, Position, shuffled
from games.player.foresight import ENOUGH, foresight
from games.player.grading import grade
from games.player.levels import LEVELS
from games.player.playing import ComputerPlayer, play_out
from games.solver.solving import solve

_CAREERS = 5000
_MANY_UNDOS = 300
_CHEATS_GAMES, _HONEST_GAMES = 15, 200


def pooled_deals(mode: Mode, seed: int) -> Iterator[tuple[Position, Sequence[Action], bool]]:
    """Each with its line, and whether it is easy. They are the deals of `benchmarks.grading`."""
    rng = random.Random(f"grading {mode.name} {seed}")
    while True:
        graded = grade(deal := shuffled(mode, rng))
        if graded.win_rate >= FAIR_WIN_RATE and (line := solve(deal, 4).line):
            yield deal, line, graded.difficulty is Difficulty.EASY


def with_waste(position: Position, line: Sequence[Action], rng: random.Random) -> Iterator[Action]:
    """Now and then a random move, which may turn a card, is made and taken back."""
    for action in line:
        moves = [each for each in position.legal() if isinstance(each, Move) and not position.after(each).won]
        if moves and rng.random() < 0.15:
            yield from (rng.choice(moves), Command.UNDO)
        position = position.after(action)
        yield action


def line_found_by_undoing(deal: Position, seed: int) -> list[Action] | None:
    """As a person scouts: in a first game, by trial and error."""
    end, steps = play_out(deal, ComputerPlayer(LEVELS[3], seed, undos=2000))
    line: list[Action] = []
    for step in steps:
        line = line[:-1] if step.action is Command.UNDO else [*line, step.action]
    return line if end.position.won else None


def measured(deal: Position, actions: Sequence[Action], easy: bool) -> float:
    plays = accumulate(actions, Play.after, initial=Play.begin(deal))
    return foresight([play.position for play in plays], list(map(str, actions)), easy=easy)


def share_flagged(games: Sequence[float], length: int) -> float:
    """Of careers that draw their games from these."""
    rng = random.Random(0)
    runs = (
        accumulate(rng.choices(games, k=length), lambda run, game: max(run, 0) + game)
        for _ in range(_CAREERS)
    )
    return fmean(max(run) >= ENOUGH for run in runs)


def report(mode: Mode, count: int, seed: int) -> str:
    rng, found = random.Random(seed), defaultdict[str, list[float]](list)
    for number, (deal, line, easy) in enumerate(islice(pooled_deals(mode, seed), count)):
        found["solver"].append(measured(deal, list(with_waste(deal, line, rng)), easy))
        if scouted := line_found_by_undoing(deal, number):
            found["scout"].append(measured(deal, list(with_waste(deal, scouted, rng)), easy))
        for name, undos in (("no undo", 0), ("undos", _MANY_UNDOS)):
            _, steps = play_out(
                deal, ComputerPlayer(LEVELS[1 + number % len(LEVELS)], rng.getrandbits(32), undos)
            )
            luck = measured(deal, [step.action for step in steps], easy)
            for group in (name, *["easy"] * easy, *["strong"] * (number % len(LEVELS) >= 3)):
                found[group].append(luck)
    cells = [f"{share_flagged(found[name], _CHEATS_GAMES):.0%}" for name in ("solver", "scout")]
    cells += [
        f"{share_flagged(found[name], _HONEST_GAMES):.2%}" for name in ("no undo", "undos", "strong", "easy")
    ]
    return f"| {mode.name} | {count} | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=60, help="per mode")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--mode", choices=MODES, action="append")
    options = parser.parse_args()
    cheats, honest = (
        "Solver's line | Line found by undoing",
        "No undo | Many undos | Levels 4 and 5 | Easy deals",
    )
    print(f"| Mode | Deals | {cheats} | {honest} |\n" + "|---" * 8 + "|")
    for name in options.mode or MODES:
        print(report(MODES[name], options.deals, options.seed), flush=True)


if __name__ == "__main__":
    main()

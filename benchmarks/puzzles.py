"""How fast the next puzzle is chosen, how well ratings find known strengths, and how a hasty player fares.

python -m benchmarks.puzzles [--only speed ratings hasty] [--production] [--attempts 10000] [--players 300]
"""

import argparse
import random
import statistics
import time
from math import exp

import httpx

from benchmarks.load.temporary_site import cpu_seconds, temporary_site
from puzzles.collection import shipped
from puzzles.rating import FIRST_SKILL, PUZZLE_SIGMA, Skill, draw_near, skills_after

REQUESTS = 51
AIM_MS = 30
CHECKPOINTS = (5, 10, 20, 50, 100)
FIRST_RATINGS_ERR_BY = 200
ELO_SCALE = 174
"""A lead of 400 gives odds of ten to one."""


def populate(attempts: int) -> None:
    """Runs inside the site. The player has attempted all but 200 shipped puzzles, and the rest are others."""
    from accounts.credentials.tokens import issue_token  # noqa: PLC0415
    from puzzles.models import PuzzleAttempt, PuzzleDifficulty, PuzzleRecord  # noqa: PLC0415
    from tests import factories  # noqa: PLC0415

    player = factories.account("heavy")
    ids = [*list(shipped())[200:], *(f"other{number}" for number in range(attempts))][:attempts]
    PuzzleAttempt.objects.bulk_create(
        PuzzleAttempt(player=player, puzzle_id=each, solved=True, rating=1500 if each in shipped() else None)
        for each in ids
    )
    PuzzleDifficulty.objects.bulk_create(
        PuzzleDifficulty(each.id, each.first_rating, PUZZLE_SIGMA) for each in shipped().values()
    )
    PuzzleRecord.objects.create(player=player, mu=1500)
    print(issue_token(player, "Benchmark"))


def speed(options: argparse.Namespace) -> None:
    with temporary_site(production=options.production) as site:
        script = f"from benchmarks.puzzles import populate; populate({options.attempts})"
        token = site.run("shell", "--verbosity=0", "--command", script).strip()
        server = site.servers[0]
        with httpx.Client(headers={"Authorization": f"Bearer {token}"}, trust_env=False, timeout=60) as web:
            url, times = f"{server.url}/api/v1/puzzles/next/", []
            web.get(url).raise_for_status()
            cpu = cpu_seconds(server.process.pid)
            for _ in range(REQUESTS):
                start = time.perf_counter()
                web.get(url).raise_for_status()
                times.append(1000 * (time.perf_counter() - start))
            cpu_ms = 1000 * (cpu_seconds(server.process.pid) - cpu) / REQUESTS
    print(
        f"The next puzzle, after {options.attempts:,} attempts: {statistics.median(times):.1f} ms"
        f" at the median, and {cpu_ms:.1f} ms of the server's CPU. The aim is {AIM_MS} ms."
    )


def share_in_order(truths: list[float], estimates: list[float], rng: random.Random) -> float:
    """Returns the share of random pairs, 200 or more apart in truth, that the estimates order rightly."""
    pairs = (rng.sample(range(len(truths)), 2) for _ in range(20_000))
    apart = [(a, b) for a, b in pairs if abs(truths[a] - truths[b]) >= 200]
    return statistics.fmean((truths[a] > truths[b]) == (estimates[a] > estimates[b]) for a, b in apart)


def simulate(players: int, puzzles: int, rounds: int) -> dict[int, tuple[float, float, float, float]]:
    """Gives, after each checkpoint's number of attempts, the players' and the puzzles' error and order.

    Everyone takes turns, and gets puzzles as on the site. True strengths differ from what the site assumes.
    """
    rng = random.Random(1)
    sample = rng.sample(list(shipped().values()), puzzles)
    skills = {each.id: Skill(each.first_rating, PUZZLE_SIGMA) for each in sample}
    hardness = {each.id: rng.gauss(each.first_rating, FIRST_RATINGS_ERR_BY) for each in sample}
    strengths = [rng.uniform(900, 2100) for _ in range(players)]
    ratings, met = [FIRST_SKILL] * players, [set[str]() for _ in range(players)]

    def figures(truths: list[float], found: list[Skill]) -> tuple[float, float]:
        estimates = [each.mu for each in found]
        error = statistics.median(abs(a - b) for a, b in zip(truths, estimates, strict=True))
        return error, share_in_order(truths, estimates, rng)

    rows = {}
    for done in range(rounds + 1):
        if done in (0, *CHECKPOINTS):
            rows[done] = (*figures(strengths, ratings), *figures([*hardness.values()], [*skills.values()]))
        for number, strength in enumerate(strengths if done < rounds else ()):
            fresh = {each: skill.mu for each, skill in skills.items() if each not in met[number]}
            [chosen] = draw_near(ratings[number].mu, fresh, 1, rng)
            solved = rng.random() < 1 / (1 + exp((hardness[chosen] - strength) / ELO_SCALE))
            ratings[number], skills[chosen] = skills_after(ratings[number], skills[chosen], solved)
            met[number].add(chosen)
    return rows


def ratings(options: argparse.Namespace) -> None:
    print("| Attempts each | Players' error | Players in order | Puzzles' error | Puzzles in order |")
    print("|---|---|---|---|---|")
    for done, row in simulate(options.players, 1000, CHECKPOINTS[-1]).items():
        print("| {} | {:.0f} | {:.1%} | {:.0f} | {:.1%} |".format(done, *row))


def hasty(options: argparse.Namespace) -> None:
    from puzzles.mining.hasty import hasty_success  # noqa: PLC0415 - it loads Numba

    rng = random.Random(1)
    print("| Par | Puzzles | The hasty player solves |\n|---|---|---|")
    for low, high in ((2, 2), (3, 3), (4, 5), (6, 8), (9, 12)):
        puzzles = [each for each in shipped().values() if low <= each.par <= high]
        shares = [hasty_success(each.table, each.goal, each.limit, rng) for each in rng.sample(puzzles, 60)]
        pars = f"{low} to {high}" if low < high else low
        print(f"| {pars} | {len(puzzles):,} | {statistics.fmean(shares):.0%} |")


def main() -> None:
    parts = {part.__name__: part for part in (speed, ratings, hasty)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--production", action="store_true")
    parser.add_argument("--attempts", type=int, default=10_000)
    parser.add_argument("--players", type=int, default=300)
    options = parser.parse_args()
    for name in options.only:
        parts[name](options)


if __name__ == "__main__":
    main()

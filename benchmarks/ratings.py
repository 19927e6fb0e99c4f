"""Can ratings be farmed, and do they still find the honest order? Simulates races through the site's model.

python -m benchmarks.ratings [--players 200] [--days 60] [--runs 10]
"""

import argparse
import os
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from math import log
from statistics import correlation, fmean

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spiderette_site.settings")
django.setup()

from races.models import RACES_TO_ESTABLISH, RIVALS_TO_LIST  # noqa: E402
from races.ratings.model import FIRST_SKILL, Reputation, Skill, is_newcomer, skills_after, weighed  # noqa: E402

_SPREAD, _FORM = 200, 280
"""Of true strength among players, and the scale of one player's luck in a race."""
_EVENING = 20
"""Races that friends or a farmer play in a day."""


@dataclass(eq=False)
class Racer:
    strength: float = 1500
    skill: Skill = FIRST_SKILL
    races: int = 0
    rivals: set["Racer"] = field(default_factory=set)
    today: Counter["Racer"] = field(default_factory=Counter)

    @property
    def listed(self) -> bool:
        return self.races >= RACES_TO_ESTABLISH and len(self.rivals) >= RIVALS_TO_LIST


class Site:
    """Everyone signs up on day 0."""

    def __init__(self, players: int, seed: int, *, weighing: bool) -> None:
        self.rng, self.weighing, self.day = random.Random(seed), weighing, 0
        self.honest = [Racer(self.rng.gauss(1500, _SPREAD)) for _ in range(players)]

    def rate(self, order: Sequence[Racer]) -> None:
        records = {
            seat: Reputation(
                racer.skill[0],
                is_newcomer(racer.races, timedelta(days=self.day)),
                len(racer.rivals),
                {number: racer.today[rival] for number, rival in enumerate(order)},
            )
            for seat, racer in enumerate(order)
        }
        after = skills_after([racer.skill for racer in order], range(len(order)))
        for seat, (racer, skill) in enumerate(zip(order, after, strict=True)):
            rivals = {number: each for number, each in records.items() if number != seat}
            racer.skill = weighed(racer.skill, skill, records[seat], rivals) if self.weighing else skill
            racer.races += 1
            racer.rivals.update(set(order) - {racer})
            racer.today.update(order)

    def race(self, racers: Sequence[Racer]) -> None:
        """An honest one, in which the stronger tends to win."""
        self.rate(sorted(racers, key=lambda each: _FORM * log(-log(self.rng.random())) - each.strength))

    def quick_match(self, *racers: Racer) -> None:
        self.race([*racers, *self.rng.sample(self.honest, self.rng.choice((2, 2, 3, 4, 6)) - len(racers))])

    def share_ahead_of(self, racer: Racer) -> float:
        return fmean(each.skill[0] > racer.skill[0] for each in self.honest if each.listed)


def simulate(options: argparse.Namespace, seed: int, *, weighing: bool) -> dict[str, float]:
    """Each farmer is of middling strength. Their puppets first race each other, so as to look real."""
    site = Site(options.players, seed, weighing=weighing)
    friends = [Racer(1600), Racer(1400)]
    rings = {f"Farmer with {size} puppets": [Racer() for _ in range(size + 1)] for size in (3, 10, 20)}
    rings["Farmer with 3 puppets that have raced strangers"] = mixing = [Racer() for _ in range(4)]
    figures = {}
    for site.day in range(options.days):
        for racer in (*site.honest, *friends, *(each for ring in rings.values() for each in ring)):
            racer.today.clear()
        for _ in range(options.players // 3):
            site.quick_match()
        for _ in range(_EVENING):
            site.race(friends)
            for farmer, *puppets in rings.values():
                if site.day < 10:
                    site.race(site.rng.sample(puppets, 2))
                else:
                    site.rate([farmer, site.rng.choice(puppets)])
        for puppet in mixing[1:] if site.day < 10 else ():
            site.quick_match(puppet)
        if site.day + 1 in (7, 14, 30, options.days):
            truth, found = zip(*((each.strength, each.skill[0]) for each in site.honest), strict=True)
            figures[f"Honest order after {site.day + 1} days"] = correlation(_ranks(truth), _ranks(found))
    figures["Friends 200 apart: their gap"] = friends[0].skill[0] - friends[1].skill[0]
    for name, (farmer, *_) in rings.items():
        figures[f"{name}: rating"] = farmer.skill[0]
        figures[f"{name}: share of the board ahead"] = site.share_ahead_of(farmer)
    return figures


def _ranks(values: Sequence[float]) -> list[int]:
    return [sorted(values).index(value) for value in values]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--days", type=int, default=60)
    parser.add_argument("--runs", type=int, default=10)
    options = parser.parse_args()
    both = [
        [simulate(options, seed, weighing=weighing) for seed in range(options.runs)]
        for weighing in (False, True)
    ]
    print("| Mean (lowest to highest) | Unweighed | As the site rates |\n|---|---|---|")
    for name in both[0][0]:
        found = ([run[name] for run in runs] for runs in both)
        cells = (f"{fmean(each):.4g} ({min(each):.4g} to {max(each):.4g})" for each in found)
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()

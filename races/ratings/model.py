"""Works out how a race moves ratings: openskill's Plackett-Luce model, scaled down against farming."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from itertools import starmap
from math import inf
from statistics import fmean
from typing import NamedTuple, TypeAlias

from openskill.models import PlackettLuce

from races.models import FEWEST_SEATS, RACES_TO_ESTABLISH, WELL_KNOWN_RIVALS, RatingChange

Skill: TypeAlias = tuple[float, float]
"""Mu and sigma."""

FIRST_RATING, FIRST_SIGMA = FIRST_SKILL = 1500, 250

NEW_FOR = timedelta(days=2)
NEWCOMERS_WORTH = 0.25
REPEATS_WITHIN = timedelta(days=1)
REPEATS_WORTH = 0.7
"""Each further race against the same rival counts for this share of the one before."""
LOWEST_CEILING, CEILING_PER_RIVAL = 1575, 5
WIDEST_LEAD = 350
"""A rival who is rated lower by more than this does not count, for a win or a loss."""

_model = PlackettLuce(mu=FIRST_RATING, sigma=FIRST_SIGMA, beta=200, tau=8)


class Reputation(NamedTuple):
    """What decides how much a race against this player counts, as it stood when the race ended."""

    mu: float
    newcomer: bool
    rivals: int
    repeats: Mapping[int, int]
    """By the seat number of a rival: how often the two had lately been rated against each other."""

    @property
    def ceiling(self) -> float:
        """The highest rating that beating this player can give, so a few accounts cannot farm."""
        return inf if self.rivals >= WELL_KNOWN_RIVALS else LOWEST_CEILING + CEILING_PER_RIVAL * self.rivals


def is_newcomer(races: int, age: timedelta) -> bool:
    return races < RACES_TO_ESTABLISH or age < NEW_FOR


def skills_after(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    rated = _model.rate([[_model.rating(*skill)] for skill in skills], ranks=list(map(float, ranks)))
    return [(after.mu, after.sigma) for (after,) in rated]


def weighed(before: Skill, after: Skill, own: Reputation, rivals: Mapping[int, Reputation]) -> Skill:
    """Returns the new skill, with the change scaled by how much these rivals (by seat number) count."""
    (mu, sigma), gain = before, after[0] - before[0]

    def worth(number: int, rival: Reputation) -> float:
        if mu > rival.mu + WIDEST_LEAD or (gain > 0 and mu >= rival.ceiling):
            return 0
        return (NEWCOMERS_WORTH if rival.newcomer else 1) * REPEATS_WORTH ** own.repeats.get(number, 0)

    weight = fmean(starmap(worth, rivals.items()))
    ceiling = max(mu, *(rival.ceiling for rival in rivals.values()))
    return min(mu + weight * gain, ceiling), sigma + weight * (after[1] - sigma)


def work_out_changes(changes: Sequence[RatingChange], skills: dict[int, Skill]) -> None:
    """Fills in one race's changes from its players' `skills`, and updates `skills` to the new values."""
    standing = [
        each for each in changes if not (each.seat.race.voided or (each.seat.game and each.seat.game.voided))
    ]
    counted = standing if len(standing) >= FEWEST_SEATS else []
    for change in changes:
        change.mu_before, change.sigma_before = change.mu, change.sigma = skills[change.seat.player_id]
        change.counted = change in counted
    if not counted:
        return
    reputations = {each.seat.number: _reputation_of(each) for each in counted if each.rivals is not None}
    after = skills_after(
        [(each.mu, each.sigma) for each in counted], [each.seat.rank or 0 for each in counted]
    )
    for change, skill in zip(counted, after, strict=True):
        if own := reputations.get(change.seat.number):
            rivals = {number: each for number, each in reputations.items() if number != change.seat.number}
            skill = weighed((change.mu, change.sigma), skill, own, rivals)
        skills[change.seat.player_id] = change.mu, change.sigma = skill


def _reputation_of(change: RatingChange) -> Reputation:
    repeats = {int(number): count for number, count in (change.repeats or {}).items()}
    return Reputation(change.mu_before, bool(change.newcomer), change.rivals or 0, repeats)

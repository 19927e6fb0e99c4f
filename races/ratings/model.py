"""How one race moves ratings: openskill's Plackett-Luce model, on a scale that starts at 1500."""

from collections.abc import Sequence
from typing import TypeAlias

from openskill.models import PlackettLuce

from races.models import FEWEST_SEATS, RatingChange

Skill: TypeAlias = tuple[float, float]
"""Mu and sigma."""

FIRST_RATING, FIRST_SIGMA = FIRST_SKILL = 1500, 250

_model = PlackettLuce(mu=FIRST_RATING, sigma=FIRST_SIGMA, beta=200, tau=8)


def skills_after(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    rated = _model.rate([[_model.rating(*skill)] for skill in skills], ranks=list(map(float, ranks)))
    return [(after.mu, after.sigma) for (after,) in rated]


def fill_in(changes: Sequence[RatingChange], skills: dict[int, Skill]) -> None:
    """Works out one race's changes from its players' skills, which it then moves on."""
    standing = [
        each for each in changes if not (each.seat.race.voided or (each.seat.game and each.seat.game.voided))
    ]
    counted = standing if len(standing) >= FEWEST_SEATS else []
    for change in changes:
        change.mu_before, change.sigma_before = change.mu, change.sigma = skills[change.seat.player_id]
        change.counted = change in counted
    if counted:
        after = skills_after(
            [(each.mu, each.sigma) for each in counted], [each.seat.rank or 0 for each in counted]
        )
        for change, skill in zip(counted, after, strict=True):
            skills[change.seat.player_id] = change.mu, change.sigma = skill

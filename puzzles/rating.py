"""Works out how an attempt moves ratings. It counts as a game between the player and the puzzle."""

import random
from heapq import nsmallest
from typing import NamedTuple

from openskill.models import PlackettLuce


class Skill(NamedTuple):
    mu: float
    sigma: float


FIRST_SKILL = Skill(1200, 400)
PUZZLE_SIGMA = 130
"""How far from the truth a puzzle's first rating is taken to be."""
PROVISIONAL_FOR = 10
"""A player's rating is marked as provisional until it rests on this many attempts."""
CHOICE = 20
"""Each puzzle is drawn from so many that suit, so that two players of one rating get different ones."""

_model = PlackettLuce(beta=120, tau=6)


def skills_after(player: Skill, puzzle: Skill, solved: bool) -> tuple[Skill, Skill]:
    """Returns the player's new skill and the puzzle's."""
    teams = [[_model.rating(*player)], [_model.rating(*puzzle)]]
    [own], [its] = _model.rate(teams, ranks=[0, 1] if solved else [1, 0])
    return Skill(own.mu, own.sigma), Skill(its.mu, its.sigma)


def draw_near(rating: float, ratings: dict[str, float], count: int, rng: random.Random) -> list[str]:
    """Draws the ids of puzzles whose ratings are near this one."""
    nearest = nsmallest(count + CHOICE, ratings, key=lambda each: abs(ratings[each] - rating))
    return rng.sample(nearest, min(count, len(nearest)))

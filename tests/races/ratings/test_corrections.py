"""Ratings are pinned to known values, corrected in slices, and checked by the audit."""

import random

import pytest
from django.db.models import F

from races.audit import check_races
from races.models import RERATING, Rating, RatingChange
from races.ratings import corrections
from races.ratings.model import skills_after
from tests.factories import account
from tests.races.scenes import short_race
from workflows.voiding import set_race_voided

FIELD = [(1700, 90), (1500, 250), (1380, 160)]
KNOWN = [
    ([(1500, 250)] * 2, [1, 2], [(1569.0688, 244.8048), (1430.9312, 244.8048)]),
    (FIELD, [3, 1, 2], [(1680.1695, 90.1987), (1593.859, 245.9943), (1403.8371, 158.8807)]),
    (FIELD, [1, 1, 3], [(1700.6243, 90.2725), (1526.6119, 245.9943), (1367.1213, 159.6134)]),
    (FIELD, [1, 2, 2], [(1709.3994, 90.2725), (1450.7388, 241.0843), (1370.6597, 158.8039)]),
    (FIELD, [1, 1, 1], [(1697.6992, 90.2725), (1504.1961, 245.9943), (1385.5114, 159.6134)]),
]
"""Worked out from the Plackett-Luce update of Weng and Lin, without the library."""


@pytest.mark.parametrize(("skills", "ranks", "expected"), KNOWN)
def test_a_race_moves_ratings_by_known_amounts(skills, ranks, expected):
    """Stored ratings rest on these, so a release of openskill that changes them cannot be used."""
    assert skills_after(skills, ranks) == [pytest.approx(skill, abs=1e-4) for skill in expected]


@pytest.mark.django_db
def test_an_old_race_is_voided_in_slices_while_more_races_end_and_more_are_voided(monkeypatch):
    monkeypatch.setattr(corrections, "SLICE", 2)
    rng, players = random.Random(1), [account() for _ in range(6)]
    races = [short_race(*rng.sample(players, rng.randint(2, 4))) for _ in range(12)]
    last = RatingChange.objects.latest("pk")
    set_race_voided(races[1], True)
    assert RatingChange.objects.latest("pk").mu_before == last.mu_before
    set_race_voided(races[3], True)
    set_race_voided(races[0], True)
    for _ in range(3):
        assert RERATING.do_next_slice()
        short_race(*rng.sample(players, 3))
    while RERATING.do_next_slice():
        pass
    assert not RERATING.subjects()
    assert RatingChange.objects.get(pk=last.pk).mu_before != last.mu_before
    assert list(check_races()) == []


@pytest.mark.django_db
def test_the_audit_works_ratings_out_again():
    ann, bob = account(), account()
    first, _ = short_race(ann, bob), short_race(bob, ann)
    Rating.objects.filter(player=ann).update(mu=F("mu") + 1)
    assert [fault.partition(":")[0] for fault in check_races()] == [f"Player {ann.pk}"]
    RatingChange.objects.filter(seat__race=first, seat__player=bob).update(mu=1500)
    assert [fault.partition(":")[0] for fault in check_races()] == [f"Race {first.pk}"]

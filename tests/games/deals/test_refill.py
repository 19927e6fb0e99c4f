import random

import pytest

from games.deals import refill
from games.deals.pool import FAIR, claim_deal
from games.difficulty import Difficulty
from games.engine import MODES, Play, shuffled
from games.models import Deal
from games.player.grading import grade
from tests import factories as make

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    """Each mode gets the same shuffles in every run, in whatever order the modes take their turns."""
    sources = {mode: random.Random(1) for mode in MODES.values()}

    def seeded_shuffle(mode, rng):
        assert isinstance(rng, random.SystemRandom)
        return shuffled(mode, sources[mode])

    monkeypatch.setattr(refill, "shuffled", seeded_shuffle)
    monkeypatch.setattr(refill, "grade", lambda position, seed: grade(position))
    monkeypatch.setattr(refill, "_time_sharing", refill._TimeSharing())


@pytest.fixture
def only_spiderette_1(monkeypatch, settings):
    settings.POOL_SIZE = 1
    monkeypatch.setattr(refill, "MODES", {"spiderette-1": MODES["spiderette-1"]})


def test_every_mode_gets_a_deal_whose_line_wins_and_that_a_competition_may_use(settings):
    settings.POOL_SIZE = 1
    assert any(not refill.add_a_deal(only_if_low=True) for _ in range(100))
    assert {claim_deal(mode, for_bots=True).bot_games.keys() == set("12345") for mode in MODES} == {True}
    for deal in Deal.objects.all():
        assert Play.begin(deal.start).after_all(deal.line).status == "won"
        assert deal.difficulty in list(Difficulty)


def test_refilling_goes_on_until_every_grade_is_there_and_then_stops(only_spiderette_1):
    assert any(not refill.add_a_deal(only_if_low=False) for _ in range(200))
    assert set(Deal.objects.filter(FAIR).values_list("difficulty", flat=True)) == set(Difficulty)
    assert Deal.objects.count() <= 2 + 2 * refill.SURPLUS


def test_a_deal_of_an_earlier_release_is_graded_again_and_gets_its_bots():
    make.stock(win_rate=0.01)
    Deal.objects.update(bot_games=None)
    assert [refill.regrade_a_deal(), refill.regrade_a_deal()] == [True, False]
    deal = Deal.objects.get()
    assert (deal.win_rate, deal.difficulty) == grade(deal.start)
    assert deal.bot_games is not None


def test_a_slow_mode_gets_its_share_of_time_and_no_more():
    turns, picks = refill._TimeSharing(), []
    for _ in range(44):
        picks.append(turns.pick(["spiderette-1", "spider-4"]))
        turns.charge(picks[-1], 5 if picks[-1] == "spider-4" else 0.5)
    assert picks.count("spider-4") == 4


def test_shortening_lowers_par_and_leaves_a_line_that_wins(monkeypatch):
    monkeypatch.setattr(refill, "SHORTENING_SECONDS", 0.3)
    make.stock("spiderette-4")
    Deal.objects.update(shortened=False)
    assert [refill.shorten_a_line(), refill.shorten_a_line()] == [True, False]
    deal = Deal.objects.get()
    assert deal.par < 115
    assert Play.begin(deal.start).after_all(deal.line).status == "won"

import random

import pytest

from games.deals import planning, refill
from games.deals.claiming import claim_fair_deal, claim_practice_deal
from games.deals.pool import FAIR, pool, pool_depths
from games.deals.stocks import Kind, Stock, short_stocks
from games.deals.waiting import Priority, waiting_if_no_deal
from games.difficulty import Difficulty
from games.engine import MODES, Play, shuffled
from games.models import Deal
from games.player.grading import grade
from games.solver import solving
from tests import factories as make

pytestmark = pytest.mark.django_db

MODE = "spiderette-1"


@pytest.fixture(autouse=True)
def _seeded(monkeypatch, settings):
    """Each mode gets the same shuffles in every run, in whatever order the modes take their turns."""
    sources = {mode: random.Random(1) for mode in MODES.values()}

    def seeded_shuffle(mode, rng):
        assert isinstance(rng, random.SystemRandom)
        return shuffled(mode, sources[mode])

    monkeypatch.setattr(refill, "shuffled", seeded_shuffle)
    monkeypatch.setattr(refill, "grade", lambda position, seed: grade(position))
    settings.POOL_SIZE = 1


@pytest.fixture
def one_mode(monkeypatch):
    monkeypatch.setattr("games.deals.stocks.MODES", [MODE])


def until_done(job):
    assert any(not job() for _ in range(200))


def race(**options):
    return claim_fair_deal(
        MODE, "", priority=Priority.MATCH, requester="race", sealed_until=make.ahead(hours=1), **options
    )


def all_lines_win():
    return {Play.begin(deal.start).after_all(deal.line).status for deal in Deal.objects.all()} == {"won"}


def test_every_mode_gets_an_ungraded_deal_whose_line_wins():
    until_done(refill.top_up_ungraded)
    assert pool_depths() == dict.fromkeys(MODES, 1)
    assert set(Deal.objects.values_list("difficulty", flat=True)) == {""}
    assert all_lines_win()


@pytest.mark.parametrize("add", [refill.add_ungraded_deal, refill.add_graded_deal])
def test_a_deal_whose_line_does_not_replay_to_a_win_never_enters_the_pool(add, monkeypatch):
    line = solving.quick_win(shuffled(MODES[MODE], random.Random(1)))[:-1]
    monkeypatch.setattr(solving, "quick_win", lambda position: line)
    monkeypatch.setattr(solving, "solve", lambda *_: solving.Solution(solving.Verdict.WINNABLE, line, 0))
    with pytest.raises(ValueError, match="does not win"):
        add(MODE)
    assert not Deal.objects.exists()


def test_grading_stops_once_there_is_a_deal_of_every_grade_and_one_for_the_bots(one_mode):
    until_done(refill.top_up_graded)
    assert sorted(pool().filter(FAIR).values_list("difficulty", flat=True)) == sorted(Difficulty)
    assert pool().filter(bot_games__isnull=False).count() == 1
    assert race(for_bots=True).bot_games.keys() == set("12345")
    assert all_lines_win()


def test_a_refused_request_gets_its_own_mode_made_first():
    assert not refill.serve_waiting()
    with waiting_if_no_deal():
        claim_practice_deal("spider-2", player_id=1)
    until_done(refill.serve_waiting)
    assert list(Deal.objects.values_list("mode", flat=True)) == ["spider-2"]


def test_the_bots_play_a_deal_in_stock_for_a_race_that_waits_for_them():
    deal = make.stock()
    Deal.objects.update(bot_games=None)
    with waiting_if_no_deal():
        race(for_bots=True)
    until_done(refill.serve_waiting)
    assert race(for_bots=True) == deal == Deal.objects.get()


def test_a_stock_grows_with_recent_demand_up_to_the_pools_size(one_mode, settings):
    settings.POOL_SIZE, fair = 8, Stock(MODE, Kind.FAIR)
    make.stock(copies=11)
    for _ in range(4):
        race()
    assert fair in short_stocks()
    make.stock()
    assert fair not in short_stocks()
    for _ in range(3):
        race()
    assert fair in short_stocks()
    Deal.objects.exclude(claimed_at=None).update(claimed_at=make.ago(hours=1))
    assert fair not in short_stocks()


def test_grading_waits_until_practice_has_some_deals(settings):
    settings.POOL_SIZE = 2
    assert planning.graded_work().kind is Kind.UNGRADED
    until_done(refill.top_up_ungraded)
    assert planning.graded_work().kind is Kind.FAIR


def test_par_is_lowered_only_once_a_deal_is_dealt_and_its_line_still_wins(monkeypatch):
    monkeypatch.setattr(refill, "SHORTENING_SECONDS", 0.3)
    make.stock("spiderette-4")
    Deal.objects.update(shortened=False)
    assert not refill.shorten_a_line()
    Deal.objects.update(claimed_at=make.ago(seconds=1))
    assert [refill.shorten_a_line(), refill.shorten_a_line()] == [True, False]
    assert Deal.objects.get().par < 115
    assert all_lines_win()

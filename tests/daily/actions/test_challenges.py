from datetime import date

import pytest

from daily import days
from daily.actions.attempts import attempt_today
from daily.actions.challenges import SPARE_DEALS, prepare_ahead, prepare_challenge
from daily.models import Attempt, Challenge
from games.deals.pool import pool
from games.deals.waiting import NoDealReady
from games.difficulty import Difficulty
from games.models import Game
from infra import clock
from tests import factories
from tests.daily.scenes import MODE, at, program, resigned, won
from tests.processes import eventually
from tests.threads import at_once

pytestmark = pytest.mark.django_db

MONDAY = date(2026, 3, 2)


def prepared():
    while prepare_ahead():
        pass
    return list(Challenge.objects.order_by("date").values_list("date", "deal__difficulty"))


def test_deals_get_harder_through_the_week():
    for grade in Difficulty:
        factories.stock(copies=3, difficulty=grade)
    week = [prepare_challenge(MONDAY + n * days.DAY, MODE).deal.difficulty for n in range(7)]
    assert week == ["easy", "easy", "medium", "medium", "medium", "hard", "hard"]


def test_a_daily_waits_for_a_deal_that_is_won_in_one_try_of_five():
    factories.stock(win_rate=0.15)
    with pytest.raises(NoDealReady):
        prepare_challenge(MONDAY, MODE)
    fair = factories.stock(win_rate=4 / 20, difficulty=Difficulty.HARD)
    assert prepare_challenge(MONDAY, MODE).deal == fair


def test_a_missing_grade_does_not_hold_up_today():
    factories.stock(difficulty=Difficulty.HARD)
    factories.stock(difficulty=Difficulty.MEDIUM)
    with at("2026-03-02T09:00"):
        response = program(factories.account()).post(f"/api/v1/daily/today/{MODE}/attempt/")
    assert response.json()["difficulty"] == "medium"


def test_tomorrow_waits_for_its_grade_until_the_last_hour():
    factories.stock(copies=SPARE_DEALS + 2, difficulty=Difficulty.HARD)
    with at("2026-03-02T22:59"):
        assert prepared() == [(MONDAY, "hard")]
    with at("2026-03-02T23:00"):
        assert prepared() == [(MONDAY, "hard"), (MONDAY + days.DAY, "hard")]


def test_preparing_ahead_leaves_the_first_deals_to_waiting_players():
    factories.stock(copies=SPARE_DEALS)
    assert prepared() == []


def test_a_site_that_was_off_for_days_starts_again_with_today():
    factories.stock(copies=SPARE_DEALS + 5)
    with at("2026-03-02T12:00"):
        prepared()
    with at("2026-03-09T08:00"):
        assert [day.day for day, _ in prepared()] == [2, 3, 9, 10]


def test_with_no_deal_ready_the_player_is_told_to_wait_and_nothing_is_kept():
    response = program(factories.account()).post(f"/api/v1/daily/today/{MODE}/attempt/")
    assert (response.status_code, response["Retry-After"]) == (503, "1")
    assert not Challenge.objects.exists()


def test_an_unknown_mode_is_refused_with_the_choices():
    response = program(factories.account()).post("/api/v1/daily/today/klondike/attempt/")
    assert response.status_code == 404
    assert "spider-4" in response.json()["message"]


@pytest.mark.django_db(transaction=True)
def test_competing_requests_make_one_deal_and_one_attempt_each():
    factories.stock(copies=8)
    players = [factories.account() for _ in range(3)]
    with at("2026-03-02T00:00"):
        games = at_once(*(lambda player=player: attempt_today(player, MODE) for player in players * 2))
    assert games[:3] == games[3:]
    assert {game.deal_id for game in games} == {Challenge.objects.get().deal_id}
    assert (Attempt.objects.count(), Game.objects.count(), pool().count()) == (3, 3, 7)


def test_the_worker_prepares_today_and_tomorrow(start_worker):
    for day in (clock.today(), clock.today() + days.DAY):
        factories.stock(copies=SPARE_DEALS + 1, difficulty=days.difficulty_on(day))
    start_worker()
    eventually(lambda: Challenge.objects.count() >= 2, seconds=90)


def test_the_archive_lists_a_months_days_so_far_with_ones_own_results(db):
    player = factories.account()
    for moment, play in (
        ("2026-02-28T12:00", won),
        ("2026-03-01T12:00", resigned),
        ("2026-03-02T12:00", won),
    ):
        with at(moment):
            play(player)
    with at("2026-03-01T13:00"):
        assert program(player).get("/api/v1/daily/archive/2026-03/").json() == {
            "results": [{"date": "2026-03-01", "challenges": 1, "attempted": 1, "won": 0}],
            "next": None,
        }
        assert program().get("/api/v1/daily/archive/2026-02/").json()["results"][0]["attempted"] == 0
        assert program().get("/api/v1/daily/archive/2026-13/").status_code == 404

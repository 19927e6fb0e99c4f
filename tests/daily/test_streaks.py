import pytest

from daily.streaks import Streak, streak_of
from tests import factories
from tests.daily.scenes import at, board, places, program, resigned, won
from workflows.voiding import set_voided

pytestmark = pytest.mark.django_db


def win_on(player, *days, mode="spiderette-1"):
    games = []
    for day in days:
        with at(f"2026-{day}T12:00"):
            games.append(won(player, mode))
    return games


def test_a_win_in_any_mode_continues_a_streak_and_two_count_once():
    player = factories.account()
    win_on(player, "02-27", "03-01")
    win_on(player, "02-28", "03-01", mode="spiderette-2")
    with at("2026-03-01T20:00"):
        answer = program(player).get("/api/v1/me/streak/").json()
    assert answer == {"current": 3, "longest": 3, "won_today": True}


def test_a_streak_lives_through_the_next_day_and_a_loss_does_not_extend_it():
    player = factories.account()
    win_on(player, "03-01", "03-02")
    with at("2026-03-03T23:59"):
        resigned(player)
        assert streak_of(player) == Streak(2, 2, won_today=False)
    with at("2026-03-04T00:00"):
        assert streak_of(player) == Streak(0, 2, won_today=False)


def test_voiding_a_win_breaks_the_streak_and_restoring_it_mends_it():
    ada = factories.account("ada")
    games = win_on(ada, "03-01", "03-02", "03-03")
    win_on(factories.account("bob"), "03-01", "03-02", "03-05")
    assert places("streaks/", "days") == [(1, "ada", 3), (2, "bob", 2)]
    set_voided(games[1], True)
    assert places("streaks/", "days") == [(1, "bob", 2), (2, "ada", 1)]
    set_voided(games[1], False)
    assert places("streaks/", "days") == [(1, "ada", 3), (2, "bob", 2)]


def test_a_guest_sees_where_their_streak_would_stand():
    guest = factories.guest()
    win_on(guest, "03-01")
    win_on(factories.account(), "03-01", "03-02")
    seen = board("streaks/", guest)
    assert (seen["count"], seen["own"]["rank"], seen["own"]["days"]) == (1, 2, 1)

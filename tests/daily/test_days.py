from datetime import date, datetime, timedelta

import pytest

from daily import days
from daily.queries import attempts_in_grace, day_of
from daily.streaks import Streak, streak_of
from games.jobs import end_overdue_games
from games.models import Game
from infra import clock
from infra.problems import Problem
from tests import factories
from tests.daily.scenes import MODE, at, attempt, finish, places, program, won

pytestmark = pytest.mark.django_db

HOUR = timedelta(hours=1)


@pytest.mark.parametrize(
    ("zone", "day", "opens", "hours"),
    [
        ("UTC", "2026-03-01", "2026-03-01T00:00", 24),
        ("Pacific/Kiritimati", "2026-03-01", "2026-02-28T10:00", 24),
        ("Etc/GMT+12", "2026-03-01", "2026-03-01T12:00", 24),
        ("Europe/Oslo", "2026-03-29", "2026-03-28T23:00", 23),
        ("Europe/Oslo", "2026-10-25", "2026-10-24T22:00", 25),
        # Here the clocks change at midnight itself: one day has none, and another has two.
        ("America/Havana", "2026-03-07", "2026-03-07T05:00", 24),
        ("America/Havana", "2026-03-08", "2026-03-08T05:00", 23),
        ("America/Havana", "2026-10-31", "2026-10-31T04:00", 24),
        ("America/Havana", "2026-11-01", "2026-11-01T04:00", 25),
    ],
)
def test_a_day_is_the_sites_and_its_attempts_get_one_real_hour_more(settings, zone, day, opens, hours):
    settings.TIME_ZONE = zone
    day, opens = date.fromisoformat(day), datetime.fromisoformat(opens + "Z")
    closes, second = opens + hours * HOUR, timedelta(seconds=1)
    player = factories.account()
    with at(opens - second):
        assert clock.today() == day - days.DAY
    with at(opens):
        game = attempt(player)
        assert day_of(player).remaining_ms == hours * 3_600_000
    with at(closes - second):
        assert attempt(player) == game
    with at(closes):
        assert attempt(player).attempt.challenge.date == day + days.DAY
    assert game.attempt.challenge.date == day
    assert game.deadline == game.deal.sealed_until == closes + HOUR


def test_an_attempt_started_at_2359_and_won_at_0005_belongs_to_the_day_it_started_on():
    player = factories.account("owl")
    with at("2026-03-01T10:00"):
        won(player)
    with at("2026-03-02T23:59"):
        game = attempt(player)
    with at("2026-03-03T00:05"):
        assert attempts_in_grace(player) == [game]
        assert streak_of(player).current == 1
        finish(game)
        assert places(f"daily/2026-03-02/{MODE}/", "game") == [(1, "owl", None)]
        assert places() == []
        assert streak_of(player) == Streak(current=2, longest=2, won_today=False)
        assert attempts_in_grace(player) == []


def test_an_attempt_left_unfinished_expires_an_hour_after_its_day_and_is_placed_by_progress():
    with at("2026-03-02T12:00"):
        game = attempt(factories.account("absent"))
        game = factories.play(game, game.deal.line[:15])
        attempt(factories.account("idle"))
    with at("2026-03-03T00:59:59"):
        assert not end_overdue_games()
        assert places(f"daily/2026-03-02/{MODE}/") == []
    with at("2026-03-03T01:00"):
        assert end_overdue_games()
        absent, idle = places(f"daily/2026-03-02/{MODE}/", "status", "progress")
    assert absent == (1, "absent", "expired", game.progress)
    assert idle[:3] == (2, "idle", "expired")


def test_a_players_own_overdue_attempt_does_not_wait_for_the_worker():
    player = factories.account()
    with at("2026-03-02T12:00"):
        attempt(player)
    assert (
        program(player).get("/api/v1/daily/2026-03-02/").json()["challenges"][0]["attempt"]["status"]
        == "expired"
    )


def test_moving_the_zone_back_does_not_reopen_a_deal_that_is_public(settings):
    settings.TIME_ZONE = "Pacific/Kiritimati"
    with at("2026-03-01T09:00"):
        attempt(factories.account())
    settings.TIME_ZONE = "UTC"
    with at("2026-03-01T12:00"), pytest.raises(Problem, match="is over"):
        attempt(factories.account())
    assert Game.objects.count() == 1


@pytest.mark.parametrize(
    "day", ["yesterday", "2026-02-30", "20260301", "2026-W09-7", "9999-12-31", "٢٠٢٦-03-01"]
)
def test_a_bad_day_is_refused_with_an_example(day):
    response = program().get(f"/api/v1/leaderboards/daily/{day}/{MODE}/")
    assert response.status_code == 404
    assert "a date like 2026-12-25" in response.json()["message"]

"""Profiles, by the API and as a page."""

from datetime import UTC, datetime

import pytest
from django.test import override_settings
from playwright.sync_api import expect

from accounts.actions import set_profile_private
from games.play.endings import mark_assisted, resign
from games.play.practice import practise_again
from infra import clock
from profiles import trends
from tests import factories
from tests.daily import scenes as daily
from tests.frontend.accessibility import assert_accessible
from tests.races import scenes as races
from workflows.banning import ban
from workflows.deleting import delete_account
from workflows.voiding import set_voided

pytestmark = pytest.mark.django_db


def profile(player, viewer=None):
    return daily.program(viewer).get(f"/api/v1/players/{player.username}/").json()


def win(player, first=(), ms_each=1000, **fields):
    return daily.finish(factories.game(player, **fields), first, ms_each)


def test_games_that_were_left_count_against_the_win_rate():
    player = factories.account()
    win(player)
    set_voided(win(player), True)
    resign(factories.game(player))
    factories.game(player)
    factories.game(player, "spider-1", starts_at=factories.ago(days=40))
    win(factories.account())
    figures = profile(player)
    assert (figures["played"], figures["won"], figures["win_rate"]) == (5, 1, 0.2)
    assert [(each["mode"], each["win_rate"]) for each in figures["modes"]] == [
        ("spiderette-1", 0.25),
        ("spider-1", 0),
    ]
    assert figures["modes"][1]["best_time_ms"] is None


def test_known_deals_and_assisted_games_count_neither_for_nor_against_the_win_rate():
    player = factories.account()
    game = factories.game(player)
    lost = factories.play(game, [*game.deal.line[:-1], "resign"])
    for _ in range(9):
        factories.play(practise_again(player, lost, lost.seq), game.deal.line[-1:])
    resign(mark_assisted(factories.game(player)))
    resign(factories.game(player, "spider-1", known_deal=True))
    figures = profile(player)
    assert (figures["played"], figures["won"], figures["win_rate"]) == (1, 0, 0)
    assert [each["played"] for each in figures["modes"]] == [1, 0]


def test_bests_leave_out_assisted_voided_and_known_deals():
    player = factories.account()
    fastest = win(player, ["hint"] * 2, ms_each=900)
    highest = win(player, ["hint"], ms_each=20_000)
    voided = set_voided(win(player, ms_each=500), True)
    win(player, ms_each=500, known_deal=True)
    factories.win(mark_assisted(factories.game(player)), ms_each=1)
    (record,) = profile(player)["modes"]
    assert record["best_time_ms"] == {"value": fastest.elapsed_ms, "game": fastest.id}
    assert record["best_score"] == {"value": highest.score, "game": highest.id}

    set_voided(voided, False)
    (record,) = profile(player)["modes"]
    assert record["best_time_ms"]["game"] == record["best_score"]["game"] == voided.id


@override_settings(TIME_ZONE="Europe/Berlin")
def test_the_calendar_follows_the_sites_days_through_a_clock_change():
    player = factories.account()
    moments = ("2025-01-01T12:00", "2026-10-24T21:59:59.999900", "2026-10-24T22:00", "2026-10-25T22:59")
    for moment in (*moments, "2026-10-25T23:00"):
        with daily.at(moment):
            factories.game(player)
    with clock.stopped_at(datetime(2026, 11, 1, tzinfo=UTC)):
        activity = {day["date"]: day["games"] for day in profile(player)["activity"]}
    assert activity == {"2026-10-24": 1, "2026-10-25": 2, "2026-10-26": 1}


def test_trends_roll_over_the_latest_games_of_one_mode(monkeypatch):
    monkeypatch.setattr(trends, "LATEST", 3)
    monkeypatch.setattr(trends, "WINDOW", 2)
    player = factories.account()
    win(player)
    resign(factories.game(player))
    counted = win(player, ms_each=2000)
    win(player, known_deal=True)
    resign(factories.game(player))
    resign(factories.game(player, "spiderette-4"))
    path = f"/api/v1/players/{player.username}/trends/spiderette-1/"
    assert daily.program().get(path).json() == {
        "win_rate": [[1, 50], [2, 50], [3, 50]],
        "times_ms": [[2, counted.elapsed_ms]],
        "scores": [[2, counted.score]],
    }
    set_profile_private(player, True)
    assert daily.program().get(path).status_code == 403


@pytest.mark.parametrize("address", ["/players/{}/", "/api/v1/players/{}/"])
def test_a_private_or_a_guests_profile_shows_nothing_to_others(client, address):
    for owner in (factories.account(profile_private=True), factories.guest()):
        game, path = win(owner), address.format(owner.username)
        client.logout()
        anonymous = client.get(path)
        client.force_login(factories.account())
        for response in (anonymous, client.get(path)):
            assert (response.status_code, game.id in response.text) == (403, False)
        client.force_login(owner)
        assert game.id in client.get(path).text


@pytest.mark.parametrize("address", ["/players/{}/", "/api/v1/players/{}/"])
def test_a_sealed_win_sets_a_best_but_its_id_waits_for_the_unsealing(client, address):
    game = daily.won(factories.account())
    path = address.format(game.player.username)
    shown = client.get(path).text
    assert (str(game.score) in shown, game.id in shown) == (True, False)
    with daily.at(game.deal.sealed_until):
        assert game.id in client.get(path).text


@pytest.mark.parametrize("address", ["/players/{}/", "/api/v1/players/{}/"])
def test_a_name_is_found_in_any_case_unless_its_player_is_gone(client, address):
    factories.account("Žofia")
    banned, deleted = factories.account(), factories.account()
    ban(banned)
    delete_account(deleted)
    assert client.get(address.format("žOFIA")).status_code == 200
    for name in (banned.username, deleted.username, "nobody", "%00"):
        assert client.get(address.format(name)).status_code == 404


def test_the_page_costs_the_same_number_of_queries_however_much_was_played(client, django_assert_num_queries):
    player = factories.account()
    for mode in ("spiderette-1", "spiderette-4", "spiderette-2"):
        daily.won(player, mode)
        resign(factories.game(player, mode))
        with django_assert_num_queries(19):
            assert client.get(f"/players/{player.username}/").status_code == 200


def test_the_page_shows_the_streak_the_rating_and_the_trends_on_a_phone(server, open_page):
    player = factories.account()
    daily.won(player)
    races.finished(player, factories.account(), rated=True)
    page = open_page(server, viewport={"width": 360, "height": 740})
    page.goto(f"/players/{player.username}/")
    expect(page.locator(".stat", has_text="Daily streak")).to_contain_text("1day in a row")
    (record,) = profile(player)["modes"]
    assert record["rating"] > 1500
    expect(page.locator(".mode-rows")).to_contain_text(f"{record['rating']}?")
    expect(page.locator("#trends .chart-series")).to_have_count(3)
    expect(page.get_by_role("img", name="Rating in Spiderette, 1 suit")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert_accessible(page)


@pytest.mark.django_db
def test_a_player_with_no_counted_game_has_no_win_rate(client):
    game = factories.win(factories.game(known_deal=True))
    page = client.get(f"/players/{game.player.username}/").text
    assert "no game counts yet" in page
    assert "0%" not in page.replace("100%", "")

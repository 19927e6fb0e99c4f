"""The home page."""

from django.core.cache import cache
from playwright.sync_api import expect

from daily.actions.attempts import attempt_today
from infra import lanes
from tests import factories
from tests.frontend.table import Table
from tournaments.actions.overdue import advance
from tournaments.actions.repeats import create_site_tournaments
from tournaments.models import Tournament


def test_home_offers_only_the_players_own_open_games(client, db):
    player = factories.account()
    ranked = factories.game(player, kind="race", deadline=factories.ahead(minutes=5))
    practice = factories.game(player)
    factories.win(factories.game(player))
    factories.game(player, starts_at=factories.ago(hours=2), deadline=factories.ago(hours=1))
    factories.game()
    client.force_login(player)
    assert client.get("/").context["to_resume"] == [ranked, practice]


def test_home_follows_the_players_daily_attempt(client, db):
    player = factories.account()
    client.force_login(player)
    assert "Resume your attempt" not in client.get("/").text
    factories.stock()
    game = attempt_today(player, "spiderette-1")
    assert "Resume your attempt" in client.get("/").text
    factories.win(game)
    assert "You won in 0:54, scoring 846." in client.get("/").text


def test_home_lists_a_series_once(client, db):
    create_site_tournaments()
    for tournament in list(Tournament.objects.all()):
        advance(tournament)
    assert Tournament.objects.filter(name="Weekly open").count() == 2
    weekly, evening = client.get("/").context["tournaments"]
    assert (weekly.name, weekly.is_under_way, evening.name) == ("Weekly open", True, "Evening tournament")


def test_only_staff_are_shown_the_way_to_the_admin(client, db):
    for is_staff in (False, True):
        client.force_login(factories.account(is_staff=is_staff))
        assert ('href="/admin/"' in client.get("/").text) == is_staff


def test_a_newcomer_plays_the_daily_with_no_form_as_soon_as_a_deal_is_ready(server, open_page):
    page = open_page(server, reduced_motion="reduce")
    page.goto("/")
    expect(page.get_by_role("main")).to_contain_text("Deals are being prepared")
    page.get_by_label("2 suits", exact=True).check()
    page.get_by_role("button", name="Play today's challenge").click()
    expect(page.locator("#toasts")).to_contain_text("Deals are being prepared")
    deal = factories.stock("spiderette-2")
    Table(page).play(deal.line[:1])
    game = deal.games.get()
    assert (game.kind, game.player.is_guest) == ("daily", True)


def test_in_a_rush_only_strangers_share_a_page_and_only_in_their_language(visit, monkeypatch):
    monkeypatch.setattr(lanes, "CROWD", 0)
    cache.clear()
    game = factories.game()
    assert game.pk in visit(game.player).get("/").text
    stranger = visit().get("/").text
    assert game.pk not in stranger
    assert "Learn in one minute" in stranger
    assert "Learn in one minute" not in visit().get("/", headers={"Accept-Language": "de"}).text
    assert game.pk in visit(game.player).get("/").text

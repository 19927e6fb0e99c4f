"""Home, practice, learning and error pages."""

import json

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from playwright.sync_api import expect

from daily.actions.attempts import attempt_today
from tests import factories
from tests.frontend.accessibility import assert_accessible
from tests.frontend.table import Table
from tests.known_answers import winnable


def test_a_game_page_is_for_its_player_until_it_is_unsealed(client, db):
    game = factories.game()
    url = game.get_absolute_url()
    assert client.get(url).status_code == 404
    client.force_login(factories.account())
    assert "log in" in client.get(url).text
    assert client.get(url).status_code == 404
    factories.win(game)
    assert client.get(url).url == f"{url}replay/"


def test_a_game_page_holds_the_commitment_and_no_unseen_card(client, db):
    game = factories.game(mode="spiderette-4")
    client.force_login(game.player)
    page = client.get(game.get_absolute_url()).text
    shown = {card for column in game.deal.start.columns for card in column.up}
    assert {card for card in game.deal.start.cards() if f'"{card}"' in page} == shown
    assert game.deal.commitment in page
    assert game.deal.salt not in page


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


def test_the_manifest_names_icons_that_exist(client, settings):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    assert len(icons) == 2
    assert all(finders.find(icon["src"].removeprefix(settings.STATIC_URL)) for icon in icons)


def test_the_server_error_page_needs_no_request_and_no_database():
    assert "We dropped the cards" in render_to_string("500.html")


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


def test_a_database_outage_is_waited_out_and_not_blamed_on_the_deals(server, open_page):
    deal, page = factories.stock(), open_page(server, factories.guest(), reduced_motion="reduce")
    outage = {"status": 503, "headers": {"Retry-After": "1"}, "json": {"code": "unavailable", "message": ""}}
    page.route("**/api/v1/games/", lambda route: route.fulfill(**outage))
    page.goto("/practice/")
    page.locator("[data-play=spiderette-1]").click()
    expect(page.locator("#toasts")).to_contain_text("The server is busy")
    page.unroute("**/api/v1/games/")
    page.wait_for_url("**/games/*/")
    assert deal.games.count() == 1


def test_an_impossible_position_is_explained_and_a_possible_one_is_played(server, open_page):
    page = open_page(server, reduced_motion="reduce")
    page.goto("/practice/")
    position, line = winnable("spiderette-4")
    broken = json.dumps(position).replace('"KS"', '"<b>"')
    page.get_by_label("Position").fill(broken)
    page.get_by_role("button", name="Play this position").click()
    expect(page.get_by_role("alert")).to_contain_text("'<b>' is not a card")
    expect(page.get_by_label("Position")).to_have_value(broken)
    page.get_by_label("Position").fill(json.dumps(position))
    page.get_by_role("button", name="Play this position").click()
    Table(page).play(line[:1])


def test_preferences_outlast_the_page(server, open_page):
    factories.stock(difficulty="easy")
    hard = factories.stock(difficulty="hard")
    page = open_page(server, reduced_motion="reduce")
    page.goto("/practice/")
    page.get_by_label("Hard").check()
    page.get_by_role("button", name="Preferences").click()
    assert_accessible(page)
    for choice in ("Dark", "Four colours", "Quiet"):
        page.get_by_label(choice).check()
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    inks = "(cards) => new Set(cards.map((card) => getComputedStyle(card).color)).size"
    assert page.locator("[data-suit]").evaluate_all(inks) == 4
    page.click('[data-play="spiderette-1"]')
    Table(page).play(["deal"])
    assert hard.games.count() == 1


def test_pages_are_accessible_and_fit_a_phone(server, open_page):
    player = factories.game().player
    page = open_page(server, player, viewport={"width": 360, "height": 640}, reduced_motion="reduce")
    for path in ("/", "/practice/", "/learn/", "/learn/strategy/", "/games/none/"):
        page.goto(path)
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path

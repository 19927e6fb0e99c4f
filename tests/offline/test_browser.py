"""Offline play and the installed app, in a browser with a service worker."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from accounts.models import Player
from games.engine import parse_action
from games.models import Game, OfflineDeal
from puzzles.models import PuzzleAttempt
from tests import factories as make
from tests.accounts.passwords import PASSWORD
from tests.frontend.accessibility import assert_accessible
from tests.frontend.table import Table
from tests.offline.first_visit import IS_READY, go_to_the_first_move
from tests.offline.network import Network
from tests.offline.scenes import LINE, RESERVE, fill_pool, stock_every_mode
from tests.processes import eventually
from tests.puzzles.test_browser import PuzzleTable

ALL_THAT_IS_KEPT = """async () => {
  const texts = [JSON.stringify(localStorage)];
  for (const name of await caches.keys())
    for (const response of await (await caches.open(name)).matchAll()) texts.push(await response.text());
  return texts.join();
}"""


class OfflineTable(Table):
    def __init__(self, page):
        self.page = page
        expect(page.locator("#table")).to_have_attribute("data-status", "playing")

    def play(self, actions):
        for text in actions:
            self.by_keys(parse_action(text))

    def resign(self):
        self.page.keyboard.press("q")
        self.page.get_by_role("alertdialog").get_by_role("button", name="Resign").click()
        expect(self.page.locator("#result")).to_contain_text("You resigned")


@pytest.fixture
def visit_once(open_page):
    """`visit_once(server, player)` gives a network, and a page that has been to the home page through it."""
    networks = []

    def visit(server, player=None):
        fill_pool(RESERVE + 4)
        networks.append(network := Network(server))
        page = open_page(network, player, service_workers="allow", reduced_motion="reduce")
        page.goto("/")
        page.wait_for_function(IS_READY)
        # The browser may empty its own cache at any time.
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        return network, page

    yield visit
    for network in networks:
        network.close()


def practise(page):
    page.get_by_role("button", name=re.compile("Spiderette,? 1 suit")).click()
    return OfflineTable(page)


def reconnect_on_a_new_page(network, page):
    """Leaves the old page first, which could otherwise send the results and show the notice itself."""
    page.goto("about:blank")
    network.state = "up"
    page.goto("/")


def log_in(page, name):
    page.goto("/accounts/login/")
    page.fill("[name=login]", name)
    page.fill("[name=password]", PASSWORD)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def log_out(page):
    page.locator(".site-account summary").click()
    with page.expect_navigation():
        page.get_by_role("button", name="Log out").click()


def test_a_stranger_wins_offline_across_a_reload_and_it_is_stored_once_though_the_upload_breaks(
    server, visit_once
):
    network, page = visit_once(server)
    assert not Player.objects.exists()
    network.state = "down"
    page.goto("/races/")
    expect(page.get_by_text("The page that you asked for needs the server.")).to_be_visible()
    assert_accessible(page)
    table = practise(page)
    table.play(LINE[:5])
    before = table.columns
    page.reload()
    table = OfflineTable(page)
    assert table.columns == before
    assert_accessible(page)
    table.play(["undo", *LINE[4:]])
    expect(page.locator("#result")).to_contain_text("You won")

    page.goto("/puzzles/")
    page.wait_for_url("**/offline/puzzles/")
    puzzles = PuzzleTable(page)
    puzzles.wait_until("playing")
    puzzles.by_keys(puzzles.puzzle.moves[0])
    page.reload()
    puzzle = puzzles.solve(skipping=1)
    puzzles.wait_until("solved")
    page.goto("/")
    expect(page.get_by_text("2 results are waiting to be sent.")).to_be_visible()

    network.lose_answer_to, network.state = b"/api/v1/offline/games/", "up"
    page.evaluate("dispatchEvent(new Event('online'))")
    eventually(lambda: network.state == "down")
    assert (Game.objects.count(), PuzzleAttempt.objects.count()) == (1, 0)
    reconnect_on_a_new_page(network, page)
    expect(page.locator("#toasts")).to_contain_text("1 offline game is now in your history.")
    eventually(PuzzleAttempt.objects.exists)
    game, attempt = Game.objects.get(), PuzzleAttempt.objects.get()
    assert (game.status, game.moves, game.player) == ("won", len(LINE) + 2, Player.objects.get())
    assert (attempt.puzzle_id, attempt.solved, attempt.player) == (puzzle.id, True, game.player)


def test_two_people_share_a_browser_on_a_closed_site(start_server, visit_once):
    alice, bob = make.account("alice", password=PASSWORD), make.account("bob", password=PASSWORD)
    network, page = visit_once(start_server(SPIDERETTE_ACCESS="invitation"), alice)
    page.goto("/practice/")
    network.state = "down"
    practise(page).resign()
    page.keyboard.press("n")
    OfflineTable(page).play(LINE[:2])

    # Her game cannot be sent before she logs out.
    page.goto("about:blank")
    page.route("**/offline/games/", lambda route: route.abort())
    network.state = "up"
    page.goto("/learn/")
    page.evaluate("addEventListener('submit', () => (sessionStorage.kept = JSON.stringify(localStorage)))")
    log_out(page)
    page.unroute("**/offline/games/")
    assert "alice" not in page.evaluate("sessionStorage.kept"), "The next page may never load."
    expect(page.get_by_text("This site is by invitation only.")).to_be_visible()
    assert "alice" not in page.evaluate(ALL_THAT_IS_KEPT)
    page.go_back()
    expect(page.get_by_text("This site is by invitation only.")).to_be_visible()
    network.state = "down"
    page.goto("/")
    expect(page.locator("#left-spiderette-1")).to_have_text("0 deals")
    expect(page.locator("#resume")).to_be_hidden()

    network.state = "up"
    log_in(page, "bob")
    page.wait_for_function(IS_READY)
    network.state = "down"
    page.goto("/")
    expect(page.locator(".player-name")).to_have_text("bob")
    expect(page.locator("#resume")).to_be_hidden()
    practise(page).resign()
    reconnect_on_a_new_page(network, page)
    expect(page.locator("#toasts")).to_contain_text("1 offline game")
    assert (alice.games.count(), bob.games.count()) == (0, 1)

    log_out(page)
    log_in(page, "alice")
    expect(page.locator("#toasts")).to_contain_text("1 offline game")
    assert (alice.games.count(), bob.games.count()) == (1, 1)
    page.goto("/practice/")
    page.get_by_role("region", name="Unfinished").get_by_role("link", name="Offline").click()
    expect(page.locator("#moves")).to_have_text("2")
    network.state = "silent"
    page.goto("/")
    page.click("#resume")
    expect(page.locator("#moves")).to_have_text("2")


@pytest.mark.parametrize("mine", ["yes", "no"])
def test_a_guests_unsent_game_follows_them_into_an_account_only_if_they_say_so(server, visit_once, mine):
    alice, guest = make.account("alice", password=PASSWORD), make.guest()
    make.game(guest)
    network, page = visit_once(server, guest)
    network.state = "down"
    page.goto("/")
    practise(page).resign()
    page.goto("about:blank")
    page.route("**/offline/games/", lambda route: route.abort())
    network.state = "up"
    log_in(page, "alice")
    page.unroute("**/offline/games/")
    with page.expect_navigation():
        page.click(f"[name=mine][value={mine}]")
    if mine == "yes":
        expect(page.locator("#toasts")).to_contain_text("1 offline game")
    page.wait_for_function(IS_READY)
    assert alice.games.finished().count() == (mine == "yes")


def test_the_unsent_games_of_a_guest_whose_login_has_ended_all_go_to_one_new_guest(server, visit_once):
    network, page = visit_once(server, guest := make.guest())
    network.state = "down"
    page.goto("/")
    practise(page).resign()
    page.keyboard.press("n")
    OfflineTable(page).resign()
    page.goto("about:blank")
    guest.delete()
    OfflineDeal.objects.all().delete()  # As a restore from an older backup would.

    # Two tabs load before either has become a guest. The second must wait for the first.
    held = []
    page.context.route("**/guests/", lambda route: held.append(route))
    network.state = "up"
    for tab in (page, page.context.new_page()):
        tab.goto("/learn/")
    eventually(lambda: page.evaluate("navigator.locks.query()")["pending"] and held)
    (route,) = held
    route.continue_()
    expect(page.locator("#toasts")).to_contain_text("2 offline games")
    assert [game.player.is_guest for game in Game.objects.all()] == [True, True]
    assert Player.objects.count() == 1


def test_an_open_app_reloads_after_an_upgrade_and_loses_nothing(server, start_server, visit_once):
    # A site that is being debugged has its files at another address, as another release has.
    network, page = visit_once(server, player := make.account())
    newer, is_newer = start_server(SPIDERETTE_DEBUG="on"), 'script[src^="/static/debug/"][src$="base.js"]'
    old_caches = page.evaluate("caches.keys()")
    online, typing = page.context.new_page(), page.context.new_page()
    online.goto(make.game(player).get_absolute_url())
    Table(online).play(LINE[:1])
    typing.goto("/practice/")
    typing.get_by_text("Bring your own deal").click()
    typing.locator("#position").press_sequentially("9D")
    network.state = "down"
    page.goto("/")
    practise(page).play(LINE[:3])

    network.lead_to(newer)
    network.state = "up"
    for each in (typing, page):
        each.evaluate("dispatchEvent(new Event('online'))")
    for each, moves in ((page, "3"), (online, "1")):
        expect(each.locator(is_newer)).to_be_attached()
        expect(each.locator("#moves")).to_have_text(moves)
    expect(typing.locator("#position")).to_have_value("9D")
    typing.locator("#position").clear()
    expect(typing.locator(is_newer)).to_be_attached()

    eventually(lambda: old_caches[0] not in page.evaluate("caches.keys()"))
    network.state = "down"
    page.reload()
    expect(page.locator(is_newer)).to_be_attached()
    OfflineTable(page).play(LINE[3:4])
    expect(page.locator("#moves")).to_have_text("4")


def test_two_offline_tabs_share_a_game_and_a_preference_reaches_the_account_later(server, visit_once):
    network, page = visit_once(server, player := make.account())
    network.state = "down"
    page.goto(address := f"{network.url}//mistyped/")
    expect(page.locator("[data-href='offline.wanted']")).to_have_js_property("href", address)
    page.get_by_role("button", name="Preferences").click()
    page.get_by_text("Four colours").click()
    page.get_by_role("button", name="Done").click()
    practise(page).play(LINE[:1])
    other = page.context.new_page()
    other.goto("/offline/#game")
    OfflineTable(other).play(LINE[1:2])
    expect(page.locator("#moves")).to_have_text("2")

    # A tab that is hidden or left stores its clock, which must not disturb the other's table.
    card = page.locator("#board [data-card]").first.element_handle()
    page.evaluate("void addEventListener('storage', ({ key }) => (window.told ||= key.includes('game')))")
    other.goto("about:blank")
    page.wait_for_function("() => window.told")
    assert card.evaluate("(card) => card.isConnected")

    network.state = "up"
    page.goto("/learn/")
    expect(page.locator("html")).to_have_attribute("data-deck", "four")
    eventually(Player.objects.filter(pk=player.pk, preferences__deck="four").exists)


def test_a_first_visit_in_german_is_under_100_kb_with_all_for_offline_play_and_more_follows(
    server, open_page
):
    stock_every_mode()
    with closing(Network(server)) as network:
        page = open_page(network, service_workers="allow", locale="de")
        go_to_the_first_move(page)
        assert network.received < 100_000
        puzzles = """JSON.parse(localStorage["spiderette.offline.stock"]).puzzles.length"""
        assert page.evaluate(puzzles) == 5
        page.keyboard.press("d")
        page.wait_for_function(f"() => {puzzles} === 20")

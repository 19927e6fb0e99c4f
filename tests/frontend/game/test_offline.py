"""Playing on while the game's socket is down."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from games.models import Game
from games.play.pausing import set_paused
from reviews.models import Assist
from tests import factories
from tests.frontend.game.scenes import choices, logged, press, sit, table_after
from tests.frontend.table import Table
from tests.processes import eventually
from tests.races import scenes as races
from tests.tournaments import scenes as tournaments


@contextmanager
def socket_down(wire, *tables):
    """No socket is tried while the probe fails. Other requests get through."""
    browser = tables[0].page.context
    browser.route("**/healthz", lambda route: route.abort())
    wire.cut()
    for table in tables:
        table.wait_for('[data-connection="lost"]')
    yield
    browser.unroute("**/healthz")


def test_moves_made_in_two_tabs_outlast_both_pages_and_are_played_once(wire, open_page):
    game, moves = choices(), ["1-2", "4-5x3", "2-3"]
    first = sit(open_page, wire, game)
    page = first.page.context.new_page()
    page.goto(game.get_absolute_url())
    second = Table(page)
    with socket_down(wire, first, second):
        press(first, *moves[:2])
        expect(second.page.locator("#moves")).to_have_text("2")
        press(second, moves[2])
        expect(first.page.locator("#connection")).to_contain_text("3 moves to send.")
        wire.held.update(["up", "down"])
        for table in (first, second):
            table.page.reload()
            expect(table.page.locator("#moves")).to_have_text("3")
        assert logged(game) == []
    wire.held.clear()
    for table in (first, second):
        table.confirmed(3)
        assert table.columns == table_after(game, moves)
        expect(table.page.locator("#toasts")).to_be_empty()
    assert logged(game) == moves
    assert [key for key in page.evaluate("Object.keys(localStorage)") if "unsent" in key] == []


def test_keys_act_at_once_or_never_and_no_hint_is_queued(wire, open_page):
    game = choices()
    table = sit(open_page, wire, game)
    page = table.page
    with socket_down(wire, table):
        page.keyboard.type("1213")
        expect(page.locator("#toasts")).to_contain_text("has not shown that card")
        page.keyboard.press("2")
        expect(page.locator(".chosen")).to_have_count(1)
        page.keyboard.press("Escape")
        page.keyboard.type("45h")
        expect(page.locator("#toasts")).to_contain_text("A hint needs a connection")
    table.confirmed(2)

    wire.held.add("down")
    page.keyboard.type("d12")
    page.keyboard.press("Escape")
    wire.held.clear()
    table.confirmed(3)
    table.play(["undo"])
    assert logged(game) == ["1-2", "4-5x3", "deal", "undo"]


def test_the_solver_is_asked_about_the_table_that_the_player_sees(wire, open_page):
    game = choices()
    table = sit(open_page, wire, game)
    page = table.page
    with socket_down(wire, table):
        press(table, "1-2", "4-5x3")
        for name in ("Menu", "Can I still win?", "Ask the solver"):
            page.get_by_role("button", name=name).click()
        expect(page.locator("#assist-title")).to_contain_text("Sending your last moves")
        assert not Assist.objects.exists()
    table.confirmed(3)
    assert logged(game) == ["1-2", "4-5x3", "assist"]


def test_a_win_and_a_resignation_show_before_the_server_has_them(wire, open_page):
    game = factories.game()
    game = factories.play(game, game.deal.line[:-1])
    table = sit(open_page, wire, game)
    page = table.page
    with socket_down(wire, table):
        press(table, game.deal.line[-1])
        expect(page.get_by_text("You cleared the table.")).to_be_visible()
    expect(page.get_by_role("heading", name="You won")).to_be_visible()

    game = factories.game(game.player)
    page.goto(game.get_absolute_url())
    with socket_down(wire, Table(page)):
        page.keyboard.press("q")
        page.get_by_role("alertdialog").get_by_role("button", name="Resign").click()
        expect(page.get_by_text("Your resignation counts when")).to_be_visible()
        assert not Game.objects.get(pk=game.pk).finished
    expect(page.get_by_role("heading", name="You resigned")).to_be_visible()


def test_a_pause_waits_for_unsent_moves_and_is_dropped_by_playing_on(wire, open_page):
    game, moves = choices(), ["1-2", "4-5x3", "2-3"]
    table = sit(open_page, wire, game)
    page = table.page
    with socket_down(wire, table):
        press(table, *moves)
        page.keyboard.press("p")
        expect(page.locator("#toasts")).to_contain_text("will pause once")
        assert not Game.objects.get().paused
    page.get_by_role("button", name="Resume").click()
    assert logged(game) == moves

    expect(page.locator("#paused")).to_be_hidden()
    with socket_down(wire, table):
        page.keyboard.type("upu")
    table.confirmed(5)
    table.play(["undo"])
    assert not Game.objects.get().paused


@pytest.mark.parametrize(("key", "button"), [("p", None), ("q", "Resign"), ("n", "New deal")])
def test_moves_outlast_a_pause_on_another_device_and_go_before_what_ends_it(wire, open_page, key, button):
    game, moves = choices(), ["1-2", "4-5x3", "2-3"]
    factories.stock(game.mode)
    table = sit(open_page, wire, game)
    page = table.page
    with socket_down(wire, table):
        press(table, *moves)
        set_paused(game, True)
    expect(page.locator("#connection")).to_contain_text("sent when you resume")
    page.reload()
    Table(page)
    expect(page.locator("[data-card]")).to_have_count(0)
    page.keyboard.press(key)
    if button:
        page.get_by_role("alertdialog").get_by_role("button", name=button).click()
    eventually(lambda: logged(game) == moves + ["resign"] * bool(button))


def test_the_history_resigns_no_game_whose_moves_are_waiting(wire, open_page):
    game = choices()
    table = sit(open_page, wire, game)
    page = table.page
    with socket_down(wire, table):
        press(table, "1-2")
        page.goto("/history/")
    page.get_by_role("button", name="Resign").click()
    expect(page.locator("#toasts")).to_contain_text("yet to reach the server")
    page.get_by_role("link", name="Resume").click()
    Table(page).confirmed(1)


def test_a_connected_tab_sends_the_moves_of_one_that_is_cut_off(wire, open_page):
    game = choices()
    connected = sit(open_page, wire, game)
    page = connected.page.context.new_page()
    page.route_web_socket("**/ws/**", lambda socket: None)
    page.goto(game.get_absolute_url())
    page.locator("[data-card]").first.wait_for()
    page.keyboard.type("12")
    connected.confirmed(1)
    connected.resign()
    assert logged(game) == ["1-2", "resign"]


def test_a_racer_is_told_how_long_the_race_waits_and_not_that_it_is_ranked(wire, open_page):
    ann = factories.account()
    table = sit(open_page, wire, races.game_of(races.racing(ann, factories.account()), ann))
    page = table.page
    with socket_down(wire, table):
        expect(page.get_by_text("The race waits 3 minutes for you.")).to_be_visible()
        for width, height in (360, 640), (667, 375), (768, 1024), (1024, 768), (1280, 720):
            page.set_viewport_size({"width": width, "height": height})
            clock, notice = (page.locator(each).bounding_box() for each in ("#remaining", "#connection"))
            assert clock["x"] >= notice["x"] + notice["width"] or clock["y"] >= notice["y"] + notice["height"]
    page.keyboard.press("q")
    expect(page.locator("#question-text")).to_have_text(re.compile("^You will be ranked by how far"))


def test_a_rounds_table_stays_open_while_its_moves_are_waiting(wire, open_page):
    ann, bob = factories.account(), factories.account()
    cup = tournaments.begun(ann, bob)
    page = open_page(wire, ann, reduced_motion="reduce")
    page.goto(cup.get_absolute_url())
    table = Table(page)
    with socket_down(wire, table):
        press(table, "deal")
        expect(page.get_by_text("The round waits 3 minutes for you.")).to_be_visible()
        page.get_by_role("button", name="Menu").click()
        page.locator("#menu").get_by_role("button", name="Standings").click()
        expect(page.locator("#toasts")).to_contain_text("yet to reach the server")
        expect(page.locator("#menu")).to_be_hidden()
    table.confirmed(1)

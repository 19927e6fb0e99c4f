"""Mouse, touch and keyboard, in a real browser against a real server."""

import re

import pytest
from playwright.sync_api import expect

from games.difficulty import Difficulty
from games.engine import Move, Play
from tests import factories
from tests.frontend.accessibility import assert_accessible
from tests.frontend.game.scenes import choices, game_at, logged, position, sit
from tests.frontend.table import Table, visible
from tests.known_answers import named

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


def test_a_whole_game_by_mouse_while_the_cards_are_still_moving(server, open_page):
    game = factories.game()
    table = sit(
        open_page, server, game, reduced_motion="no-preference", viewport={"width": 700, "height": 480}
    )
    table.play(game.deal.line, by=table.by_mouse)

    result = table.page.get_by_role("dialog", name="You won")
    expect(result).to_contain_text(str(900 - len(game.deal.line)))
    expect(result).to_contain_text(f"best known: {len(game.deal.line)}")
    expect(result.get_by_text("Clean game")).to_be_visible()
    assert logged(game) == game.deal.line
    assert table.columns == [[0, []]] * 7
    assert_accessible(table.page)

    result.get_by_role("button", name="Play this deal again").click()
    table.page.wait_for_url(lambda url: game.id not in url)
    assert Table(table.page).columns == visible(game.deal.start)


def test_a_whole_game_by_keyboard_is_narrated(server, open_page):
    game = factories.game(mode="spiderette-2")
    table = sit(open_page, server, game, viewport=PHONE["viewport"])
    narration = table.page.get_by_role("log")
    expect(narration).to_contain_text("4 deals left")
    table.play(game.deal.line)
    expect(narration).to_contain_text(re.compile(r"Run of \w+ complete"))
    expect(table.page.get_by_role("heading", name="You won")).to_be_focused()
    assert logged(game) == game.deal.line


def test_the_arrows_and_space_play_without_column_numbers(server, open_page):
    game = choices()
    table = sit(open_page, server, game)
    page = table.page
    for key in ("ArrowRight", "Space"):
        page.keyboard.press(key)
    expect(page.get_by_role("group", name="Column 1: 2 face down, 7 of hearts")).to_be_focused()
    expect(page.get_by_role("log")).to_contain_text("Holding 7 of hearts. Fits column 2, 3.")
    for key in ("ArrowRight", "Space", "Enter"):
        page.keyboard.press(key)
    table.confirmed(2)
    assert logged(game) == ["1-2", "2-3"]
    expect(page.get_by_role("log")).to_contain_text("7 of hearts from column 2 onto 8 of hearts in column 3.")
    assert_accessible(page)
    page.keyboard.press("?")
    expect(page.get_by_role("dialog", name="Keys")).to_be_visible()
    assert_accessible(page)


def test_letter_keys_work_under_a_russian_layout(server, open_page):
    game = choices()
    table = sit(open_page, server, game)
    table.page.dispatch_event("body", "keydown", {"key": "в", "code": "KeyD"})
    table.page.dispatch_event("body", "keydown", {"key": "я", "code": "KeyZ", "ctrlKey": True})
    table.confirmed(2)
    assert logged(game) == ["deal", "undo"]


def test_a_finger_taps_drags_and_double_taps(server, open_page):
    game = choices()
    table = sit(open_page, server, game, **PHONE)
    page, touch = table.page, table.page.context.new_cdp_session(table.page)

    def finger(kind, time, *points):
        points = [{"x": x, "y": y} for x, y in points]
        touch.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": began + time}
        )

    began = page.evaluate("Date.now() / 1000")
    page.tap('[data-card="7H"]')
    table.confirmed(1)
    finger("touchStart", 1, table.place(3, 3))
    finger("touchMove", 1.1, table.place(5))
    expect(page.locator(".target")).to_have_attribute("data-card", "6D")
    finger("touchMove", 1.2, table.place(4))
    finger("touchEnd", 1.6)
    table.confirmed(2)
    stock = page.locator("[data-stock]").bounding_box()
    for time in (3, 3.35):
        finger("touchStart", time, (stock["x"] + 10, stock["y"] + 10))
        finger("touchEnd", time + 0.03)
    table.confirmed(3)
    page.keyboard.press("u")
    table.confirmed(4)
    assert logged(game) == ["1-3", "4-5x3", "deal", "undo"]


def test_a_drop_forgives_and_a_wrong_one_says_why(server, open_page):
    game = choices()
    table = sit(open_page, server, game)
    page, before = table.page, table.columns
    table.drag(Move(0, 5))
    expect(page.locator("#toasts")).to_have_text("That 7 goes onto any 8 or into an empty column.")
    assert table.columns == before

    (x, y), (third, _), (fourth, _) = table.place(0), table.place(2), table.place(3)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(third + 0.7 * (fourth - third), y + 350)
    expect(page.locator(".target")).to_have_count(2)
    expect(page.locator(".target.same-suit.over")).to_have_attribute("data-card", "8H")
    page.mouse.up()
    page.dblclick("[data-stock]")
    page.keyboard.press("u")
    table.confirmed(3)
    assert logged(game) == ["1-3", "deal", "undo"]
    expect(page.locator("[data-stock]")).to_have_accessible_name("Stock: 4 deals left")


def test_a_pen_and_a_screen_reader_send_cards_and_a_double_click_sends_one(server, open_page):
    game = game_at(
        position("spiderette-4", "1/4C 7H", "1/8S", "1/5C", "1/9D", "2/JD", "2/QC", "AC", stock=24)
    )
    table = sit(open_page, server, game)
    page, pen = table.page, table.page.context.new_cdp_session(table.page)
    (x, y), began = table.place(0), page.evaluate("Date.now() / 1000")
    # The second click lands on the 4 of clubs, which has somewhere to go.
    for step, kind in enumerate(["mousePressed", "mouseReleased"] * 2):
        event = {"type": kind, "x": x, "y": y, "button": "left", "pointerType": "pen"}
        pen.send("Input.dispatchMouseEvent", event | {"timestamp": began + step * 0.05})
    page.get_by_role("img", name="jack of diamonds").evaluate("(card) => card.click()")
    table.confirmed(2)
    assert logged(game) == ["1-2", "5-6"]


def test_undo_in_the_middle_of_a_drag_puts_the_cards_back(server, open_page):
    game = choices()
    table = sit(open_page, server, game)
    table.play(["1-2"])
    table.page.mouse.move(*table.place(1))
    table.page.mouse.down()
    table.page.mouse.move(*table.place(2))
    table.page.keyboard.press("u")
    table.page.mouse.up()
    table.confirmed(2)
    expect(table.page.locator(".held, .target")).to_have_count(0)
    assert (logged(game), table.columns) == (["1-2", "undo"], visible(game.deal.start))


def test_a_hint_is_pointed_out_and_charged_once(server, open_page):
    game = choices()
    table = sit(open_page, server, game)
    table.play(["hint"])
    expect(table.page.locator(".move-arrow")).to_be_visible()
    table.page.keyboard.press("h")
    expect(table.page.locator("#toasts")).to_contain_text("This ")
    table.page.reload()
    Table(table.page).play(["hint", "deal"])
    assert logged(game) == ["hint", "free-hint", "deal"]
    expect(table.page.locator("#score")).to_have_text("489")
    expect(table.page.locator(".move-arrow")).to_have_count(0)


def test_a_dead_end_is_named_and_offers_ways_out(server, open_page):
    game = game_at(position("spiderette-4", "2/7H", "1/KH 8S", "2/KS", "2/KD", "2/KC", "2/AS", "AC"))
    table = sit(open_page, server, game)
    notice = table.page.locator("#dead-end")
    table.play(["1-2"])
    expect(notice).to_contain_text("No move helps")
    assert_accessible(table.page)
    notice.get_by_role("button", name="Undo").click()
    table.confirmed(2)
    expect(notice).to_be_hidden()

    table = sit(open_page, server, game_at(named("too few cards left to fill the columns")["position"]))
    expect(table.page.locator("#dead-end")).to_contain_text("Too few cards")


def test_leaving_or_resigning_a_ranked_game_asks_first(server, open_page):
    game = factories.game(kind="daily", deadline=factories.ahead(minutes=10))
    table = sit(open_page, server, game)
    page, question = table.page, table.page.get_by_role("alertdialog")
    for control, words in (
        (page.get_by_role("link", name="Spiderette home"), "Leave"),
        (page.get_by_role("button", name="Resign"), "Resign"),
    ):
        control.click()
        expect(question).to_contain_text(f"{words} this game?")
        question.get_by_role("button", name="Keep playing").click()
        expect(question).to_have_count(0)
    assert (logged(game), game.id in page.url) == ([], True)
    table.resign()
    expect(page.get_by_role("heading", name="You resigned")).to_be_visible()


def test_a_new_deal_resigns_the_game_that_it_leaves_and_asks_for_no_unchosen_difficulty(server, open_page):
    game = factories.game()
    factories.stock(difficulty=Difficulty.HARD)
    table = sit(open_page, server, game)
    table.play(["deal"])
    table.page.keyboard.press("n")
    table.page.get_by_role("alertdialog").get_by_role("button", name="New deal").click()
    table.page.wait_for_url(lambda url: game.id not in url)
    assert (logged(game), Table(table.page).seq) == (["deal", "resign"], 0)


@pytest.mark.parametrize(
    "name", ["one deal completes two runs", "restart is one move and keeps the best progress"]
)
def test_cards_in_flight_leave_the_right_table_behind(server, open_page, name):
    case = named(name)
    game = game_at(case["position"])
    table = sit(open_page, server, game, reduced_motion="no-preference")
    play = Play.begin(game.deal.start)
    for action in [*(action for action in case["actions"] if action != "restart"), "undo"]:
        table.play([action])
        play = play.after_all([action])
        assert table.columns == visible(play.position)
    expect(table.page.locator(".leaving")).to_have_count(0)
    expect(table.page.locator(".run-slot .card")).to_have_count(len(play.position.runs))

"""Redo, pause, finishing by itself, large print and the left-handed layout."""

from playwright.sync_api import expect

from tests import factories
from tests.frontend.accessibility import assert_accessible
from tests.frontend.game.scenes import choices, logged, sit, table_after


def test_redo_plays_again_what_was_undone_until_another_move_is_made(server, open_page):
    game = factories.game()
    line = list(game.deal.line[:2])
    table = sit(open_page, server, game)
    redo = table.page.get_by_role("button", name="Redo")
    table.play([*line, "undo", "undo"])
    table.page.keyboard.press("y")
    table.confirmed(5)
    redo.click()
    table.confirmed(6)
    assert logged(game)[4:] == line
    assert table.columns == table_after(game, line)
    table.play(["undo", "undo", "deal"])
    expect(redo).to_be_disabled()


def test_redo_follows_what_another_tab_plays_and_undoes(server, open_page):
    game = choices()
    here, there = sit(open_page, server, game), sit(open_page, server, game)
    here.play(["1-2", "4-5x3", "undo", "undo"])
    there.confirmed(4)
    there.play(["1-3"])
    here.confirmed(5)
    expect(here.page.get_by_role("button", name="Redo")).to_be_disabled()
    there.play(["undo"])
    here.confirmed(6)
    here.page.keyboard.press("y")
    here.confirmed(7)
    assert logged(game)[-1] == "1-3"


def test_a_pause_hides_the_cards_and_outlasts_a_reload(server, open_page):
    game = factories.game()
    table = sit(open_page, server, game)
    page, line = table.page, list(game.deal.line[:2])
    table.play(line[:1])
    page.keyboard.press("p")
    expect(page.get_by_role("heading", name="Paused")).to_be_visible()
    expect(page.locator("[data-card]:visible")).to_have_count(0)
    assert_accessible(page)
    page.reload()
    page.get_by_role("button", name="Resume").click()
    expect(page.locator("[data-card]:visible").first).to_be_visible()
    table.play(["undo", *line])
    assert table.columns == table_after(game, line)


def test_a_certain_win_is_finished_as_ordinary_moves_and_the_first_win_is_named(server, open_page):
    game = factories.game()
    factories.play(game, game.deal.line[:-2])
    page = sit(open_page, server, game).page
    expect(page.get_by_role("button", name="Finish for me")).to_be_visible()
    assert_accessible(page)
    page.keyboard.press("f")
    expect(page.locator("#milestones")).to_contain_text("first win")
    game.refresh_from_db()
    assert (game.status, game.assisted, game.moves) == ("won", False, len(logged(game)))


def test_large_print_enlarges_the_ranks_and_a_left_hand_moves_the_stock(server, open_page):
    page = sit(
        open_page, server, factories.game(mode="spider-4"), viewport={"width": 360, "height": 640}
    ).page
    card, stock = page.locator("[data-column] [data-card]").first, page.locator("[data-stock]")
    print_size = "(card) => card.querySelector('.card-rank').getBoundingClientRect().height"
    usual, right = card.evaluate(print_size), stock.bounding_box()["x"]
    page.evaluate("document.querySelector('#preferences').showModal()")
    page.get_by_label("Large print").check()
    page.get_by_label("Left-handed").check()
    page.get_by_role("button", name="Done").click()
    assert card.evaluate(print_size) > 1.2 * usual
    assert stock.bounding_box()["x"] < 180 < right
    assert page.evaluate("document.documentElement.scrollWidth") == 360

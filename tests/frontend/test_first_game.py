"""The guided deal."""

from playwright.sync_api import expect

from tests import factories
from tests.frontend.accessibility import assert_accessible
from tests.frontend.table import Table


def test_a_newcomer_is_taught_by_keyboard_and_goes_on_to_a_real_game(server, open_page):
    factories.stock()
    page = open_page(server, reduced_motion="reduce", viewport={"width": 360, "height": 640})
    page.goto("/")
    page.get_by_role("link", name="Learn in one minute").click()
    lesson = page.locator("#lesson")
    expect(lesson).to_contain_text("Tap the queen")
    assert_accessible(page)
    page.keyboard.press("d")
    expect(page.locator("#toasts")).to_contain_text("follow the lesson")
    for keys, then in {
        "21": "are a run",
        "31": "empty column",
        "43": "deal",
        "d": "take back",
        "u": "deal again",
    }.items():
        page.keyboard.type(keys)
        expect(lesson).to_contain_text(then)
        expect(page.locator("#skip")).to_be_in_viewport(ratio=1)
    page.keyboard.type("d")
    expect(lesson).to_contain_text("Build one run")
    page.keyboard.type("432313423221")
    expect(lesson).to_contain_text("You won!")
    page.keyboard.press("Enter")
    assert len(Table(page).columns) == 7
    page.goto("/")
    expect(page.get_by_role("heading", level=1)).to_have_text("Your game is waiting.")

"""Pages at 360 px in German, whose words are the longest, and in Chinese, which breaks anywhere."""

import pytest
from playwright.sync_api import expect

from tests import factories as make
from tests.duels import scenes as duels

PHONE = {"width": 360, "height": 640}
CUT_OFF = """() => [...document.querySelectorAll("html, .table-scroll, .field, .mode-tile")]
  .filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.innerText)"""
# Each name gets a little less room than it needs, so that it breaks whichever fonts are installed.
SECOND_LINES = """(names) => names.map((name) => {
  Object.assign(name.style, { flex: "none", width: "max-content" });
  name.style.width = `${name.offsetWidth - 3}px`;
  const [text, range] = [name.firstChild, new Range()];
  const top = (at) => {
    range.setStart(text, at);
    range.setEnd(text, at + 1);
    return range.getBoundingClientRect().top;
  };
  return [...text.data].filter((letter, at) => top(at) > top(0) + 5).join("").trim();
})"""


def test_a_long_name_pushes_no_column_out_of_sight(server, open_page):
    ann, other = make.account("ann"), make.account("a_handle_of_thirty_letters_all")
    decided = duels.decided(other, ann)
    waiting = duels.challenge(other, ann)
    duels.win(waiting, other)
    page = open_page(server, ann, locale="de", viewport=PHONE)
    for duel, table in ((decided, "#rival-rows"), (waiting, "#results")):
        page.goto(duel.get_absolute_url())
        expect(page.locator(table)).to_contain_text(other.username)
        assert page.evaluate(CUT_OFF) == []


@pytest.mark.parametrize(("locale", "suits"), [("de", "2\xa0Farben"), ("zh-CN", "\uff082\xa0种花色\uff09")])
def test_a_modes_name_breaks_only_before_its_suits(server, open_page, locale, suits):
    page = open_page(server, locale=locale, viewport=PHONE)
    page.goto("/daily/")
    assert page.locator(".daily-modes strong").evaluate_all(SECOND_LINES)[1] == suits


def test_the_preferences_close_without_scrolling(server, open_page):
    page = open_page(server, viewport=PHONE, reduced_motion="reduce")
    page.goto("/terms/")
    page.get_by_role("button", name="Preferences").click()
    expect(page.get_by_role("button", name="Close")).to_be_in_viewport()

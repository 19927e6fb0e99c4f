"""Seven and ten columns, one of them thirty cards long, on every size of screen."""

import pytest
from playwright.sync_api import expect

from games.engine import RANKS
from tests import factories
from tests.frontend.game.scenes import game_at, position, sit

SIZES = [(360, 640), (667, 375), (768, 1024), (1024, 768), (1280, 720)]
THIRTY = [rank + suit for suit in "CDH" for rank in reversed(RANKS[1:])][:30]

MEASURE = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const box = (selector) => document.querySelector(selector).getBoundingClientRect();
  const outside = (frame) => (node) => {
    const { left, right, top, bottom } = node.getBoundingClientRect();
    return left < frame.left || right > frame.right + 0.5 || top < frame.top || bottom > frame.bottom + 0.5;
  };
  const covered = (index) => {
    const { x, top, bottom, width } = index.getBoundingClientRect();
    const onTop = (y) => document.elementFromPoint(x + width / 2, y) === index.parentNode;
    return !onTop(top + 1) || !onTop(bottom - 1);
  };
  const indices = all('[data-column="1"] :is(.card-rank, .card-suit)');
  const { scrollWidth, scrollHeight } = document.documentElement;
  return {
    long: indices.length / 2,
    scrolls: scrollWidth > innerWidth || Math.max(scrollHeight, box(".game-tools").bottom) > innerHeight,
    offTable: all("#board .card").filter(outside(box("#table"))).length,
    offBar: all(".game-tools .button")
      .filter((each) => each.offsetWidth).filter(outside(box(".game-tools"))).length,
    covered: indices.filter(covered).length,
    smallestIndex: Math.min(...indices.map((index) => index.getBoundingClientRect().height)),
  };
}"""


COVERED = """(selector) => {
  const over = document.querySelector(selector).getBoundingClientRect();
  return [...document.querySelectorAll("#board .card, .game a, .game-tools button")].filter((node) => {
    const { left, right, top, bottom } = node.getBoundingClientRect();
    return left < over.right - 1 && right > over.left + 1 && top < over.bottom - 1 && bottom > over.top + 1;
  }).map((node) => node.outerHTML.slice(0, 80));
}"""


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


@pytest.mark.parametrize(("mode", "others", "stock"), [("spiderette-4", 4, 3), ("spider-4", 7, 50)])
def test_every_card_can_be_read_and_taken(server, open_page, mode, others, stock):
    piles = ["5/" + " ".join(THIRTY), "TS", *(f"1/{rank}S" for rank in "23456789"[:others]), "KS"]
    table = sit(open_page, server, game_at(position(mode, *piles, stock=stock)))
    page = table.page
    for width, height in SIZES:
        resize(page, width, height)
        found = page.evaluate(MEASURE)
        assert found.pop("smallestIndex") >= 8.5, (width, height)
        assert found == {"long": 30, "scrolls": False, "offTable": 0, "offBar": 0, "covered": 0}, (
            width,
            height,
        )

        table.play(["1-2x2"], by=table.by_mouse)
        assert table.columns[1] == [0, ["TS", "9H", "8H"]]
        table.play(["undo"])


def test_no_toast_covers_a_card_or_a_button_and_a_low_screen_shows_the_whole_result(server, open_page):
    table = sit(open_page, server, factories.game())
    page = table.page
    page.evaluate(
        """async (text) => {
          const base = document.querySelector("script[type=module]").src;
          const { toast } = await import(new URL("notices.js", base));
          toast(text, { busy: true });
        }""",
        "Too few cards are left to fill every column, so the stock cannot be dealt. Undo.",
    )
    for size in SIZES:
        resize(page, *size)
        assert page.evaluate(COVERED, "#toasts .toast") == [], size
    resize(page, 667, 375)
    table.resign()
    for control in page.locator(".result-actions .button, .result-links .button").all():
        expect(control).to_be_in_viewport(ratio=1)

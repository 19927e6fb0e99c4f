"""Draws the pictures that chat programs show with a link, in img/previews/. Run it after changing the cards.

    python -m scripts.previews

It needs Chromium. The pictures have no words, so they suit every language and every site's name.
"""

from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Route, sync_playwright

from scripts.chromium import find_chromium

STATIC = Path(__file__).parent.parent / "frontend/static/frontend"
WIDTH, HEIGHT = 1200, 630


class Card(NamedTuple):
    face: str
    """Empty for a card that is face down."""
    x: float
    y: float
    turn: float = 0
    width: float = 190


def fan(faces: str, x: float, y: float, spread: float, tilt: float = 0, width: float = 190) -> list[Card]:
    """Returns a hand of cards, each turned about a point below the middle one."""
    names = faces.split()
    turns = [tilt + spread * (index - (len(names) - 1) / 2) for index in range(len(names))]
    return [
        Card(name.strip("?"), x + 7.5 * turn, y + 0.055 * turn**2, turn, width)
        for name, turn in zip(names, turns, strict=True)
    ]


def column(faces: str, x: float, y: float, step: float = 52, width: float = 150) -> list[Card]:
    return [Card(name.strip("?"), x, y + step * index, 0, width) for index, name in enumerate(faces.split())]


def either_side(left: str, right: str) -> list[Card]:
    return fan(left, 330, 290, 9, tilt=-9) + fan(right, 870, 290, 9, tilt=9)


PICTURES: dict[str, tuple[list[Card], str, tuple[int, int]]] = {
    # The cards, the symbol of icons.svg on the medal, and the medal's place.
    "site": (fan("KS QS JS TS 9H 8H AS", 600, 255, 12, width=240), "", (0, 0)),
    "race": (
        [
            Card(rank + suit, 130 + 78 * index, y, 0, 160)
            for suit, ranks, y in (("S", "KQJT9876", 178), ("H", "KQJT9", 452))
            for index, rank in enumerate(ranks)
        ],
        "flag",
        (965, 315),
    ),
    "duel": (either_side("JS QS KS", "JH KH QH"), "bolt", (600, 315)),
    "tournament": (
        [Card("QH", 340, 400, -7, 220), Card("JC", 860, 420, 7, 220), Card("KS", 600, 375, 0, 250)],
        "trophy",
        (600, 140),
    ),
    "club": (fan("JD QC KH KS QD JS QH", 600, 215, 14, width=210), "user", (600, 470)),
    "daily": (fan("? ? ? ? AS", 430, 285, 11, width=240), "calendar", (965, 315)),
    "puzzle": (
        [
            *column("? ? 9S 8S", 150, 180),
            *column("? KH QH JH TH", 325, 180),
            *column("? 7S 6H", 675, 180),
            Card("9H", 505, 385, -9, 160),
        ],
        "hint",
        (965, 315),
    ),
}

STYLE = """
body { margin: 0; height: 100vh; overflow: hidden;
       background: radial-gradient(ellipse at 50% 40%, #1b7a6c, #0b443f 70%, #07302d); }
.web { position: absolute; inset: -420px -140px; opacity: .1;
       background: url(img/web.svg) center / contain no-repeat; }
.card { translate: -50% -50%; box-shadow: 0 0 0 1px #10201f55, -4px 8px 22px #0006; }
.medal { position: absolute; translate: -50% -50%; width: 200px; height: 200px; border-radius: 50%;
         display: grid; place-items: center; background: linear-gradient(#f6d38b, #d9a441);
         box-shadow: inset 0 0 0 7px #ecc06a, inset 0 0 0 9px #7a5a1888, 0 12px 30px #0008; }
.medal svg { width: 112px; height: 112px; fill: none; stroke: #0b443f; stroke-width: 1.8;
             stroke-linecap: round; stroke-linejoin: round; }
"""
DRAW = """async ([cards, symbol, [left, top]]) => {
  const { cardElement } = await import("/js/board/deck.js");
  for (const [face, x, y, turn, width] of cards) {
    const card = document.body.appendChild(cardElement(face));
    card.style = `left: ${x}px; top: ${y}px; rotate: ${turn}deg; --card-width: ${width}px`;
  }
  const medal = `<div class="medal" style="left: ${left}px; top: ${top}px">
    <svg><use href="/img/icons.svg#${symbol}"/></svg></div>`;
  if (symbol) document.body.insertAdjacentHTML("beforeend", medal);
}"""


def serve(route: Route) -> None:
    """Answers the browser from the source files, so that no server is needed."""
    if name := route.request.url.split("/", 3)[3]:
        route.fulfill(path=STATIC / name)
    else:
        head = f'<!doctype html><link rel="stylesheet" href="css/site/site.css"><style>{STYLE}</style>'
        route.fulfill(body=f'{head}<div class="web"></div>', content_type="text/html")


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
        page.route("**/*", serve)
        for name, scene in PICTURES.items():
            page.goto("http://localhost/")
            page.evaluate(DRAW, scene)
            page.wait_for_timeout(500)
            page.screenshot(path=STATIC / f"img/previews/{name}.jpg", quality=80)


if __name__ == "__main__":
    main()

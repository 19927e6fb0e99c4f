"""A first visit's weight, and the table's frame rate and response with 104 cards on a slowed processor.

python -m benchmarks.table [--throttle 4] [--seconds 15]

Exits with 1 if a budget is missed. It starts a server of its own and needs Chromium.
"""

import argparse
import math
import os
import random
import statistics
import sys
import tempfile
import time
from contextlib import closing
from itertools import pairwise
from typing import Any

from playwright.sync_api import Browser, CDPSession, sync_playwright

from games.engine import MODES, Column, Position, position_to_json
from scripts.chromium import find_chromium
from tests.frontend.table import Table
from tests.offline.first_visit import go_to_the_first_move
from tests.offline.network import Network
from tests.processes import Server, spiderette

BUDGET_BYTES = 100_000
LANGUAGES = ("de", "es", "zh-hans", "en")
LEAST_FPS = 58
SEARCHES_MS = 4000
SCREENS = {"phone": (360, 640, 2), "desktop": (1366, 768, 1)}
RUN = ("9S", "8S", "7S", "6S", "5S", "4S")

STOCK_THE_SITE = "from tests.offline.scenes import stock_every_mode; stock_every_mode()"
START_GAME = """async (position) => {
  const base = document.querySelector("script[type=module]").src;
  const { post } = await import(new URL("../../js/site/api.js", base));
  return (await post("games/", { position })).id;
}"""
RECORD_FRAMES = """() => {
  window.frames_at = [];
  const note = (time) => frames_at.push(time) && (window.recorder = requestAnimationFrame(note));
  requestAnimationFrame(note);
}"""
# From a key's arrival to the end of the next frame's work, and whether the move was in that frame.
RECORD_RESPONSES = """() => {
  window.responses = [];
  const count = () => document.querySelector("#moves").textContent;
  addEventListener("keydown", ({ key }) => {
    if (key === "1") return;
    const [began, before] = [performance.now(), count()];
    requestAnimationFrame(() => {
      const shown = count() !== before;
      setTimeout(() => responses.push([performance.now() - began, shown]));
    });
  }, true);
}"""


def crowded_table() -> Position:
    """All 104 cards face up, the most there can be to draw, with a run of six that has two places to go."""
    mode = MODES["spider-4"]
    ends = [RUN, ("TS",), ("TH",), *[()] * 7]
    rest = list(mode.deck)
    for card in (card for end in ends for card in end):
        rest.remove(card)
    random.Random(1).shuffle(rest)
    return Position(mode, tuple(Column((), (*rest[i::10], *end)) for i, end in enumerate(ends)), ())


def weigh_first_visit(browser: Browser, server: Server, language: str) -> bool:
    """Counts at a proxy, since a page's own tools do not see what its service worker downloads."""
    urls: list[str] = []
    with (
        closing(Network(server)) as network,
        browser.new_context(base_url=network.url, locale=language) as context,
    ):
        context.on("request", lambda request: urls.append(request.url))
        page = context.new_page()
        go_to_the_first_move(page)
        spoken, size = page.locator("html").get_attribute("lang"), network.received
    foreign = [url for url in urls if not url.startswith((network.url, "data:"))]
    print(f"  {spoken}: {size / 1000:.1f} kB with headers, {len(foreign)} requests to other sites")
    return size <= BUDGET_BYTES and not foreign


def busy_seconds(devtools: CDPSession) -> float:
    metrics: list[dict[str, Any]] = devtools.send("Performance.getMetrics")["metrics"]
    return float(next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration"))


def drag(table: Table, devtools: CDPSession, seconds: float) -> bool:
    page = table.page
    (left, top), (right, _) = table.place(0, len(RUN)), table.place(9)
    page.mouse.move(left, top)
    page.mouse.down()
    page.evaluate(RECORD_FRAMES)
    began, busy, moves = time.monotonic(), busy_seconds(devtools), 0
    while (elapsed := time.monotonic() - began) < seconds:
        swing = (1 - math.cos(elapsed * math.pi)) / 2
        page.mouse.move(left + swing * (right - left), top - 60 * math.sin(elapsed * 5))
        moves += 1
    busy = busy_seconds(devtools) - busy
    frames = page.evaluate("cancelAnimationFrame(recorder), frames_at")
    assert page.locator(".held").count() == len(RUN), "The cards were not being dragged."
    page.mouse.move(left, top)
    page.mouse.up()
    gaps = [later - earlier for earlier, later in pairwise(frames)]
    fps = 1000 / statistics.mean(gaps)
    print(
        f"  dragging: {fps:.1f} frames and {moves / seconds:.0f} pointer moves a second,"
        f" {sum(gap > 25 for gap in gaps)} of {len(gaps)} frames late,"
        f" {1000 * busy / moves:.1f} ms of main thread a move"
    )
    return fps >= LEAST_FPS


def respond(table: Table) -> bool:
    table.page.evaluate(RECORD_RESPONSES)
    for action in ["1-2x6", "undo"] * 10:
        table.play([action])
        table.page.wait_for_function("() => document.getAnimations().length === 0")
    times, shown = zip(*table.page.evaluate("responses"), strict=True)
    print(
        f"  moving: {sum(shown)} of {len(shown)} in the next frame,"
        f" {statistics.median(times):.0f} ms from key to frame at the median"
    )
    return all(shown)


def measure(browser: Browser, origin: str, screen: str, throttle: float, seconds: float) -> bool:
    width, height, density = SCREENS[screen]
    print(f"{screen}, {width}×{height} at {density}×, processor slowed {throttle:g}×")
    page = browser.new_page(
        base_url=origin,
        viewport={"width": width, "height": height},
        device_scale_factor=density,
        service_workers="block",
    )
    page.goto("/learn/")
    game_id = page.evaluate(START_GAME, position_to_json(crowded_table()))
    page.goto(f"/games/{game_id}/", wait_until="networkidle")
    devtools = page.context.new_cdp_session(page)
    table = Table(page)
    page.wait_for_function("() => document.getAnimations().length === 0")
    # Workers look for a finish and a dead end on a new table, and would take the core that draws.
    page.wait_for_timeout(SEARCHES_MS)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": throttle})
    results = [drag(table, devtools, seconds), respond(table)]
    page.close()
    return all(results)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--throttle", type=float, default=4)
    parser.add_argument("--seconds", type=float, default=15)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as data, sync_playwright() as playwright:
        os.environ.update(SPIDERETTE_DATA_DIR=data, DATABASE_URL="", REDIS_URL="")
        server = Server("--no-worker")
        try:
            filled = spiderette("shell", "-c", STOCK_THE_SITE)
            assert filled.returncode == 0, filled.stderr
            browser = playwright.chromium.launch(executable_path=find_chromium())
            print("A first visit: the home page, all that offline play stores, and the daily's table")
            met = [weigh_first_visit(browser, server, language) for language in LANGUAGES]
            met += [measure(browser, server.url, name, options.throttle, options.seconds) for name in SCREENS]
        finally:
            server.stop()
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()

"""A player who does things at random in two tabs, on a failing network, loses no move and doubles none.

For more walks than CI takes: `WALK_SEEDS=100-150 WALK_STEPS=150 scripts/test THIS_FILE`.
"""

import os
import random
import time
from collections import defaultdict

import pytest
from playwright.sync_api import expect

from games.engine import Command, Move, Play
from tests import factories
from tests.frontend.game.scenes import logged
from tests.frontend.table import Table, visible
from tests.processes import eventually

FIRST_SEED, LAST_SEED = map(int, os.environ.get("WALK_SEEDS", "1-3").split("-"))
STEPS = int(os.environ.get("WALK_STEPS", "45"))

WEIGHTS = {
    **{"move": 14, "undo": 4, "redo": 2, "restart": 1, "hint": 2, "pause": 3, "pause_elsewhere": 1},
    **{"reload": 2, "switch_tab": 3, "close_tab": 1},
    **{"hold": 2, "cut": 1, "socket_down": 2, "api_down": 1, "slow": 1, "mend": 2},
}


class Tab(Table):
    def __init__(self, page):
        """Unlike a `Table`, it does not wait for its socket."""
        self.page = page
        self.wait_for("")

    @property
    def moves(self):
        return int(self.page.locator("#moves").text_content())

    @property
    def paused(self):
        return self.page.locator("#paused").is_visible()

    def shows(self, play):
        """Whether this is the game on its table, apart from faces that are still on their way."""
        shown, real = self.columns, visible(play.position)
        return self.moves == play.moves and all(
            backs + len(faces) == down + len(up) and set(faces) <= set(up)
            for (backs, faces), (down, up) in zip(shown, real, strict=True)
        )


class Walk:
    """Keeps, with the engine alone, the game that the player has been shown to play."""

    def __init__(self, rng, game, wire, browser, other_device):
        self.rng, self.game, self.wire, self.browser = rng, game, wire, browser
        self.other_device = other_device
        self.play, self.played, self.hints = Play.begin(game.deal.start), [], 0
        self.tried = defaultdict(set)
        """By position, the actions that have been played from it."""
        self.tabs = [self.open_tab()]
        self.tab.wait_for('[data-connection="open"]')

    @property
    def tab(self):
        return self.tabs[0]

    def open_tab(self):
        page = self.browser.new_page()
        page.goto(self.game.get_absolute_url())
        return Tab(page)

    def note(self, action):
        self.tried[self.play.position].add(action)
        self.play = self.play.after(action)
        self.played.append(str(action))

    def can_act(self):
        """A tab that is cut off may be behind. Playing there would be a conflict, not a loss."""
        if self.tab.paused and self.rng.random() < 0.5:
            self.pause()
        if not (self.tab.paused or self.tab.shows(self.play)):
            self.settle()
        return not self.tab.paused

    def took(self, gesture):
        """Whether the table took the action. A pause may have arrived at any moment."""
        gesture()
        self.tab.page.keyboard.press("Escape")
        return self.tab.moves == self.play.moves + 1

    def move(self):
        if not self.can_act():
            return
        shown, real = self.tab.columns, visible(self.play.position)
        options = [
            action
            for action in self.play.legal()
            if not isinstance(action, Move)
            or all(shown[column] == real[column] for column in (action.source, action.target))
        ]
        if options:
            action = self.rng.choice(options)
            by = self.tab.drag if isinstance(action, Move) and self.rng.random() < 0.3 else self.tab.by_keys
            if not self.play.after(action).finished and self.took(lambda: by(action)):
                self.note(action)

    def undo(self):
        if self.can_act() and self.took(lambda: self.tab.by_keys(Command.UNDO)):
            self.note(Command.UNDO)

    def redo(self):
        if self.can_act() and self.took(lambda: self.tab.page.keyboard.press("y")):
            earlier = self.tried[self.play.position] - {Command.UNDO, Command.RESTART}
            shown = (
                [] if self.tab.paused else [each for each in earlier if self.tab.shows(self.play.after(each))]
            )
            if len(shown) != 1:
                self.mend_until(lambda: len(self.stored()) > len(self.played))
                shown = [each for each in earlier if str(each) == self.stored()[-1]]
            (action,) = shown
            self.note(action)

    def restart(self):
        if self.can_act() and self.play.undos and self.took(lambda: self.confirm("r", "Restart")):
            self.note(Command.RESTART)

    def confirm(self, key, button):
        page = self.tab.page
        page.keyboard.press(key)
        page.get_by_role("alertdialog").get_by_role("button", name=button).click()
        expect(page.locator("[role=alertdialog]")).to_have_count(0)

    def hint(self):
        self.tab.by_keys(Command.HINT)
        self.hints += 1

    def pause(self):
        self.tab.page.keyboard.press("p")

    def pause_elsewhere(self):
        assert self.other_device.post(f"games/{self.game.pk}/pause/").is_success

    def reload(self):
        self.tab.page.reload()
        self.tab.wait_for("")

    def switch_tab(self):
        self.tabs = [self.tabs[1] if self.tabs[1:] else self.open_tab(), self.tab]

    def close_tab(self):
        self.tabs.pop(0).page.close()
        self.tabs = self.tabs or [self.open_tab()]

    def hold(self):
        self.wire.held.update(self.rng.choice([["up"], ["down"], ["up", "down"]]))

    def cut(self):
        self.wire.cut()

    def socket_down(self):
        self.browser.route("**/healthz", lambda route: route.abort())
        self.wire.cut()

    def api_down(self):
        self.browser.route("**/api/**", lambda route: route.abort())

    def slow(self):
        self.wire.delay = self.rng.choice([0.03, 0.2])

    def mend(self):
        self.browser.unroute_all(behavior="ignoreErrors")
        self.wire.held.clear()
        self.wire.delay = 0
        for tab in self.tabs:
            tab.page.evaluate("dispatchEvent(new Event('online'))")

    def stored(self):
        return [action for action in logged(self.game) if "hint" not in action]

    def mend_until(self, check):
        self.mend()

        def resumed_and_true():
            if self.tab.paused:
                self.pause()
                time.sleep(0.1)
            return check()

        eventually(resumed_and_true)

    def settle(self):
        """With the network mended and the game resumed, the server and every tab must have the same game."""
        real = visible(self.play.position)
        try:
            self.mend_until(
                lambda: self.stored() == self.played and all(tab.columns == real for tab in self.tabs)
            )
        finally:
            assert self.stored() == self.played

    def resign(self):
        """Behind whatever is still waiting."""
        while not self.can_act():
            self.settle()
        self.confirm("q", "Resign")
        self.played.append("resign")
        self.settle()


@pytest.mark.parametrize("seed", range(FIRST_SEED, LAST_SEED + 1))
def test_the_servers_log_is_what_was_played(server, wire, open_page, connect, seed):
    rng = random.Random(seed)
    game = factories.game(mode=rng.choice(["spiderette-1", "spiderette-4", "spider-1"]))
    browser = open_page(wire, game.player, reduced_motion="reduce").context
    browser.on("weberror", lambda failure: print(failure.error.stack))
    walk = Walk(rng, game, wire, browser, connect(server, game.player))
    for step in rng.choices(list(WEIGHTS), list(WEIGHTS.values()), k=STEPS):
        getattr(walk, step)()
        print(step, len(walk.played), walk.played[-1:])
    walk.resign()

    assert len(walk.played) > 1
    assert len(logged(game)) - len(walk.played) <= walk.hints
    for tab in walk.tabs:
        tab.wait_for('[data-status="resigned"]')

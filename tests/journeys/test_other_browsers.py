"""One short journey in Firefox and in WebKit. It is a release check, which CI leaves out.

It needs Debian's firefox-esr, webkit2gtk-driver and xvfb, and conda-forge's geckodriver.
"""

import os
import shutil
import subprocess
import time

import pytest
from selenium import webdriver
from selenium.webdriver.common.action_chains import ActionChains

from games.engine import Move, parse_action
from games.models import Game
from puzzles.collection import shipped
from puzzles.models import PuzzleAttempt
from races.models import Race
from tests import factories
from tests.duels import scenes as duels
from tests.frontend.table import RESTING_PLACE
from tests.processes import eventually
from tests.spiderette_site.visits import after_countdown

# The rest of a win is stored directly, which keeps the journey short.
DRAGGED = None if os.environ.get("DRAG_EVERY_MOVE") else 6


def installed(name):
    return shutil.which(name) or pytest.skip(f"{name} is not on PATH.")


@pytest.fixture
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = installed("firefox-esr")
    options.add_argument("--headless")
    options.set_preference("network.proxy.type", 0)
    with webdriver.Firefox(options, webdriver.FirefoxService(installed("geckodriver"))) as driver:
        yield driver


@pytest.fixture
def webkit():
    """It has no headless mode, so it gets a screen in memory."""
    driver_path = installed("WebKitWebDriver")
    command = [installed("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(driver_path, env=env)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


class Visitor:
    def __init__(self, driver):
        self.driver = driver
        driver.set_window_size(1200, 850)

    def sees(self, selector, words=""):
        found = "return [...document.querySelectorAll(arguments[0])].map((each) => each.innerText)"
        # Firefox answers with nothing while it changes pages.
        eventually(lambda: any(words in text for text in self.driver.execute_script(found, selector) or ()))

    def clicks(self, selector):
        self.sees(selector := f"{selector}:not([hidden])")
        self.driver.find_element("css selector", selector).click()

    def sits_down(self):
        self.sees('#table[data-connection="open"][data-status="playing"]')
        return Game.objects.get(pk=self.driver.current_url.split("/")[-2])

    def drags(self, text):
        if not isinstance(move := parse_action(text), Move):
            time.sleep(0.6)  # Or two deals would be one double click.
            flying = "return document.querySelector('.card').closest('.board').getAnimations({subtree: true})"
            eventually(lambda: not self.driver.execute_script(f"{flying}.length"))
            self.clicks("[data-stock]")
            return
        start, end = (
            map(round, self.driver.execute_script(f"return ({RESTING_PLACE})(arguments)", column + 1, size))
            for column, size in ((move.source, move.size), (move.target, 1))
        )
        hand = ActionChains(self.driver, duration=0)
        hand.w3c_actions.pointer_action.move_to_location(*start).pointer_down()
        hand.w3c_actions.pointer_action.move_to_location(*end).pointer_up()
        hand.perform()

    def plays(self, actions, after):
        for seq, action in enumerate(actions, after + 1):
            self.drags(action)
            self.sees(f'#table[data-seq="{seq}"]')

    def wins(self, game, after=0):
        line = game.deal.line
        unseen = line[after:-DRAGGED] if DRAGGED else []
        game.refresh_from_db()
        seq = factories.play(game, unseen, ms_each=1).seq
        self.sees(f'#table[data-seq="{seq}"]')
        self.plays(line[seq:], seq)


@pytest.mark.for_release
@pytest.mark.parametrize("engine", ["firefox", "webkit"])
def test_a_visitor_wins_by_dragging_through_a_restart_then_races_duels_and_solves_a_puzzle(
    engine, request, start_server, connect
):
    factories.stock(copies=2)
    server = start_server()
    visitor = Visitor(request.getfixturevalue(engine))
    visitor.driver.get(f"{server.url}/practice/")
    visitor.clicks("[data-play=spiderette-1]")
    game = visitor.sits_down()
    first, second = game.deal.line[:2]
    visitor.plays([first], after=0)

    server.kill()
    visitor.sees("#connection:not([hidden])", "Reconnecting")
    visitor.drags(second)
    visitor.sees("#connection", "1 move to send")
    server.start()
    visitor.sees('#table[data-connection="open"][data-seq="2"]')
    visitor.wins(game, after=2)
    visitor.sees("#result[open]", "You won")

    visitor.driver.get(f"{server.url}/races/")
    visitor.clicks("#open-room")
    visitor.sees("#race[data-phase=lobby]")
    rival, race = connect(server, factories.account("Rival")), Race.objects.get()
    assert rival.post(f"races/{race.pk}/join/").is_success
    visitor.sees("#standings", "Rival")
    visitor.clicks("[data-action='race.start']")
    game = visitor.sits_down()
    after_countdown(rival.table(rival.get(f"races/{race.pk}/").json()["game"])).act("resign")
    visitor.sees("#track", "esigned")
    visitor.wins(game)
    visitor.sees("#result[open]", "You came 1st of 2")

    duel = duels.challenge(challenger := factories.account("Ada"))
    duels.give_up(duel, challenger)
    visitor.driver.get(server.url + duel.get_absolute_url())
    visitor.clicks("[data-action='duel.play']")
    visitor.wins(visitor.sits_down())
    visitor.sees("#result[open]", "You won the duel.")

    puzzle = next(each for each in shipped().values() if each.par == 2)
    visitor.driver.get(f"{server.url}/puzzles/{puzzle.id}/")
    for played, move in enumerate(puzzle.solution):
        visitor.sees("#moves-left", f"{puzzle.limit - played} moves left")
        visitor.drags(move)
    visitor.sees("#verdict", "Solved!")
    assert eventually(PuzzleAttempt.objects.first).solved

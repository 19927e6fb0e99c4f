"""Plays random deals with the network as it stands, and records the table that each chosen plan led to."""

from typing import NamedTuple

import numba
import numpy as np

from games.compiling import Array
from games.engine import MODES, Mode
from games.player.search.features import DEAL, MAX_LISTED, describe
from games.player.search.network import Network
from games.player.search.planner import Planner, find_plans
from games.player.search.scene import BACKS, BASE, FACES, show_cards

GOES_ON, CUT_SHORT = -1, -2
_EXPLORING = 0.02
"""The share of plans that are picked at random, so that the network also knows the tables of poor play."""
_CUTTING = 0.25
"""The chance, at each decision of a game that is all but decided, that the rest is skipped."""
_LONGEST_GAME = 200


class Games(NamedTuple):
    """One row for each decision."""

    features: Array
    """All the rows' features, end to end."""
    spans: Array
    """Where a row's features begin and end."""
    modes: Array
    chances: Array
    regrets: Array
    """The chance that exploring gave up."""
    results: Array
    """At a game's last decision, whether it was won and how far it got; or `GOES_ON` or `CUT_SHORT`."""


def play_games(
    mode: Mode, planner: Planner, network: Network, decisions: int, rng: np.random.Generator, learning: bool
) -> Games:
    """Whole games, until they hold so many decisions. Only games for `learning` explore or are cut short."""
    rows = decisions + _LONGEST_GAME
    planner.scene.mode = list(MODES).index(mode.name)
    games = Games(
        np.empty(rows * MAX_LISTED, np.uint16),
        np.zeros((rows, 2), np.int64),
        np.full(rows, planner.scene.mode),
        np.zeros(rows),
        np.zeros(rows),
        np.full((rows, 2), GOES_ON, np.float32),
    )
    deck, heights = np.array([FACES[card] for card in mode.deck], np.uint8), np.array(mode.heights)
    count = 0
    while count < decisions:
        rng.shuffle(deck)
        dice = rng.random((_LONGEST_GAME, 2)) if learning else np.ones((_LONGEST_GAME, 2))
        count = _play(planner, network, deck, heights, dice, games, count)
    return Games(games.features[: games.spans[count - 1, 1]].copy(), *(part[:count] for part in games[1:]))


@numba.njit
def _play(planner, network, deck, heights, dice, games, row):
    scene, description = planner.scene, planner.layers.description
    _begin(scene, deck, heights)
    deal = False
    for exploring, cutting in dice:
        _show_next(scene, deck, heights, deal)
        best = find_plans(planner, network)
        if not best:
            break
        chosen = 0
        if exploring < _EXPLORING:
            chosen = int(exploring / _EXPLORING * planner.count)
        else:
            while planner.plans[chosen].chance < best:
                chosen += 1
        plan = planner.plans[chosen]
        scene.table = planner.tree.nodes[plan.node].table
        if not scene.table.runs_left:
            break
        describe(description, network.numbers, scene, scene.table, np.int64(plan.ending))
        start = games.spans[row - 1, 1] if row else 0
        for index in range(description.count):
            games.features[start + index] = description.features[index]
        games.spans[row, 0], games.spans[row, 1] = start, start + description.count
        games.chances[row], games.regrets[row] = plan.chance, best - plan.chance
        row, deal = row + 1, plan.ending == DEAL
        if cutting < _CUTTING and not 0.002 < plan.chance < 0.99:
            games.results[row - 1, 0] = CUT_SHORT
            return row
    cards_left = 13 * scene.table.runs_left + scene.down.sum()
    games.results[row - 1, 0] = not scene.table.runs_left
    games.results[row - 1, 1] = 1 - cards_left / (len(deck) + heights.sum())
    return row


@numba.njit
def _begin(scene, deck, heights):
    scene.width, scene.stock, scene.shown = len(heights), len(deck) - heights.sum(), 0
    scene.table.runs_left = len(deck) // 13
    scene.unseen[:] = 0
    scene.down[:] = 0
    for face in deck:
        scene.unseen[face] += 1
    for column, height in enumerate(heights):
        scene.down[column], scene.faces[BASE + column] = height, BACKS
        scene.table.last[column] = BASE + column


@numba.njit
def _show_next(scene, deck, heights, deal):
    """The deck holds the columns one after another, then the stock."""
    beneath, start = np.zeros(scene.width, np.uint8), 0
    for column, height in enumerate(heights):
        beneath[column] = deck[start + scene.down[column] - 1]
        start += height
    show_cards(scene, deal, deck[len(deck) - scene.stock :], beneath)

"""Plays random deals with the network as it stands, and records the table to which each chosen plan led.

At some decisions it also follows a rival plan for one step, with the same next cards. Comparing the two
teaches the network which is better, with most of the luck cancelled out.
"""

import math
from typing import Annotated, NamedTuple

import numba
import numpy as np

from games.compiling import Array, Record
from games.engine import Mode
from games.player.search.features import DEAL, MAX_LISTED, describe
from games.player.search.network import Network
from games.player.search.planner import Planner, find_plans
from games.player.search.scene import BACKS, BASE, FACES, Scene, show_cards

NONE = -1
ROW = np.dtype(
    [
        ("start", "i8"),
        ("end", "i8"),  # Where the row's features lie.
        ("suits", "i8"),
        ("next", "i8"),  # How many rows later the next table is, or NONE.
        ("rival", "i8"),  # How many rows later the rival plan's table is, or NONE.
        ("played", "?"),  # False for the table of a rival plan, and for the table after that.
        ("same_cards", "?"),  # For a rival: whether it showed the same cards as the chosen plan.
        ("ended", "?"),  # A row that has neither ended nor a next table was cut short.
        ("won", "?"),
        ("progress", "f4"),  # How far the game got, if it ended.
        ("moves", "f4"),  # Those of the next plan.
        ("chance", "f4"),
        ("regret", "f4"),  # The chance that was given up by exploring.
    ],
    align=True,
)
_EXPLORING = 0.015
"""The share of plans that are picked at random, so that the network also knows the tables of poor play."""
_COMPARING = 0.5
"""The share of decisions at which a rival plan is followed too."""
_RIVALS_NOISE = 0.25
"""The spread, in log odds, of the misjudgement with which a rival is picked."""
_CUTTING = 0.1
"""The chance, at each decision of a game that is all but decided, that the rest is skipped."""
_LONGEST_GAME = 200


class Games(NamedTuple):
    features: Array
    """All the rows' features, end to end."""
    rows: Array


class _Scratch(Record):
    chosen: Annotated[Scene, Scene]
    count: Annotated[int, "i8"]


def play_games(mode: Mode, planner: Planner, network: Network, rows: int, rng: np.random.Generator) -> Games:
    """Plays whole games, until they fill so many rows."""
    room = rows + 3 * _LONGEST_GAME
    games, scratch = Games(np.empty(room * MAX_LISTED, np.uint16), np.zeros(room, ROW)), _Scratch()
    planner.scene.suits = len(mode.suits) // 2
    deck, heights = np.array([FACES[card] for card in mode.deck], np.uint8), np.array(mode.heights)
    while scratch.count < rows:
        rng.shuffle(deck)
        _play(planner, network, deck, heights, rng, games, scratch)
    played = games.rows[: scratch.count].copy()
    return Games(games.features[: played["end"][-1]].copy(), played)


@numba.njit
def _play(planner, network, deck, heights, rng, games, scratch):
    scene, rows = planner.scene, games.rows
    _begin(scene, deck, heights)
    last, ending = NONE, NONE
    for _ in range(_LONGEST_GAME):
        if not _goes_on(planner, network, deck, heights, ending, rows, last):
            return
        exploring = rng.random() < _EXPLORING
        chosen = rng.integers(0, planner.count) if exploring else planner.best
        rival = _pick_rival(planner, chosen, rng) if rng.random() < _COMPARING else NONE
        ending = planner.plans[chosen].ending
        last = _record(planner, network, chosen, games, scratch, last)
        rows[last].played = True
        if rng.random() < _CUTTING and not 0.003 < rows[last].chance < 0.995:
            return
        scratch.chosen = scene
        if rival != NONE:
            rivals_ending = planner.plans[rival].ending
            row = _record(planner, network, rival, games, scratch, NONE)
            rows[last].rival, rows[row].same_cards = row - last, rivals_ending == ending
            if _goes_on(planner, network, deck, heights, rivals_ending, rows, row):
                _record(planner, network, planner.best, games, scratch, row)
            planner.scene = scratch.chosen


@numba.njit
def _goes_on(planner, network, deck, heights, ending, rows, last):
    """Shows the next cards and searches. If the game is over, notes that in the last row."""
    scene = planner.scene
    _show_next(scene, deck, heights, ending == DEAL)
    lost = not find_plans(planner, network)
    node = planner.tree.nodes[planner.plans[planner.best].node]
    won = not lost and not node.table.runs_left
    if (won or lost) and last != NONE:
        cards_left = 0 if won else 13 * scene.table.runs_left + scene.down.sum()
        rows[last].ended, rows[last].won, rows[last].moves = True, won, node.moves
        rows[last].progress = 1 - cards_left / (len(deck) + heights.sum())
    return not (won or lost)


@numba.njit
def _pick_rival(planner, chosen, rng):
    rival, highest = NONE, -math.inf
    for index in range(planner.count):
        chance = planner.plans[index].chance
        odds = math.log((chance + 1e-6) / (1 + 1e-6 - chance)) + rng.normal(0, _RIVALS_NOISE)
        if index != chosen and odds > highest:
            rival, highest = index, odds
    return rival


@numba.njit
def _record(planner, network, index, games, scratch, before):
    """Follows a plan, and adds a row for its table. Returns the row's number."""
    plan, description, number = planner.plans[index], planner.layers.description, scratch.count
    node, row = planner.tree.nodes[plan.node], games.rows[number]
    planner.scene.table = node.table
    describe(description, network.numbers, planner.scene, node.table, np.int64(plan.ending))
    row.start = games.rows[number - 1].end if number else 0
    row.end = row.start + description.count
    for place in range(description.count):
        games.features[row.start + place] = description.features[place]
    row.suits, row.next, row.rival = planner.scene.suits, NONE, NONE
    row.chance, row.regret = plan.chance, planner.plans[planner.best].chance - plan.chance
    if before != NONE:
        games.rows[before].next = number - before
        games.rows[before].moves = node.moves + (plan.ending == DEAL)
    scratch.count += 1
    return number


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
    """Shows the next cards. Face-down cards come in the deck's order, whichever column is turned."""
    beneath, turned = np.zeros(scene.width, np.uint8), heights.sum() - scene.down.sum()
    for column in range(scene.width):
        beneath[column] = deck[turned]
        turned += scene.faces[scene.table.last[column]] == BACKS
    show_cards(scene, deal, deck[len(deck) - scene.stock :], beneath)

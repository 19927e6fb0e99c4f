"""Grades a deal by how often a simulated player wins it, seeing only the table and with limited undos."""

import random
from functools import cache
from typing import NamedTuple

import numpy as np

from games.difficulty import Difficulty
from games.engine import Position
from games.hints import evaluation, table
from games.compiling import Array
from games.solver.search.planner import BACK, BARE, FACES, FLOOR
from games.solver.search.player import Player, SeenState, play_round


class Grade(NamedTuple):
    win_rate: float
    difficulty: Difficulty


class Grading(NamedTuple):
    """How a mode is graded. The harder the mode, the more undos it takes to tell its deals apart."""

    games: int
    undos: int
    medium_from: float
    easy_from: float
    """Win rates that give each grade a good share of the mode's winnable deals."""


GRADINGS = {
    "spiderette-1": Grading(games=80, undos=20, medium_from=0.7, easy_from=0.92),
    "spiderette-2": Grading(games=60, undos=150, medium_from=0.3, easy_from=0.63),
    "spiderette-4": Grading(games=20, undos=1000, medium_from=0.1, easy_from=0.4),
    "spider-1": Grading(games=60, undos=20, medium_from=0.65, easy_from=0.9),
    "spider-2": Grading(games=32, undos=200, medium_from=0.2, easy_from=0.5),
    "spider-4": Grading(games=10, undos=1200, medium_from=0.1, easy_from=0.3),
}


def grade(position: Position, seed: int = 0) -> Grade:
    """Let the player try the deal many times. The same seed gives the same grade."""
    grading, rng = GRADINGS[position.mode.name], random.Random(seed)
    player = player_at(position)
    player.planner.salt = rng.getrandbits(60)
    start = _saved(player)
    win_rate = sum(_wins(player, start, grading.undos, rng) for _ in range(grading.games)) / grading.games
    if win_rate >= grading.easy_from:
        return Grade(win_rate, Difficulty.EASY)
    return Grade(win_rate, Difficulty.MEDIUM if win_rate >= grading.medium_from else Difficulty.HARD)


class _Round(NamedTuple):
    """The start of the game, or the moment after a deal."""

    state: Array
    actions: int


def _wins(player: Player, start: Array, undos: int, rng: random.Random) -> bool:
    """Play until stuck, undo to some round of the best line so far, and play on afresh from there."""
    line = [_Round(start, 0)]
    best, best_ending = line, None
    while True:
        shared = line[-1].actions
        actions, cost = _play_on(player, line)
        stock = player.total - player.now.dealt
        if stock == cost == 0:
            return True
        if best_ending is None or (stock, cost) < best_ending:
            best, best_ending, shared = line, (stock, cost), actions
        prices = [max(1, actions - min(shared, past.actions)) for past in best]
        affordable = [number for number, price in enumerate(prices) if price <= undos]
        if not affordable:
            return False
        number = rng.choice(affordable)
        undos -= prices[number]
        line = best[: number + 1]


def _play_on(player: Player, line: list[_Round]) -> tuple[int, int]:
    """Extend a line as far as the game goes. Gives its length in actions and the last table's cost."""
    player.now, actions = line[-1]
    while True:
        made, cost, dealt = play_round(player)
        actions += made
        if not dealt:
            return actions, cost
        line.append(_Round(_saved(player), actions))


def _saved(player: Player) -> Array:
    return np.frombuffer(bytes(player.now), SeenState.dtype)[0]  # type: ignore[call-overload]


def player_at(position: Position) -> Player:
    """A player at this position, who knows the faces of the face-up cards only."""
    player, cards = Player(), position.cards()
    player.deck[: len(cards)] = [table.CODES[card] for card in cards]
    player.total = len(cards)
    player.planner.width = position.mode.width
    player.planner.costs[:] = _costs()
    now, card = player.now, 0
    now.faces[:FLOOR], now.faces[FLOOR:] = BACK, BARE
    for column, pile in enumerate(table.seen(position)):
        last = FLOOR + column
        for face in pile:
            now.layout.under[card] = last
            now.faces[card] = BACK if face == table.BACK else face
            last, card = card, card + 1
        now.layout.last[column] = last
    now.layout.cards = now.dealt = card
    return player


@cache
def _costs() -> Array:
    """The player judges a table as the hints do."""
    codes = {face: face for face in table.CODES.values()} | {BACK: table.BACK, BARE: evaluation.FLOOR}
    costs = np.zeros((FACES, FACES), np.int32)
    for under, under_code in codes.items():
        for card, code in codes.items():
            costs[under, card] = evaluation.cost(under_code, code)
    return costs

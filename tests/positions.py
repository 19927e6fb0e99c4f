"""Positions for tests: composed by hand, or reached by seeded play."""

import random

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from games.engine import MODES, Column, Command, Move, Play, Position, position_from_json, shuffled
from tests.known_answers import RULES


def quick(examples):
    """Settings for a property test: the same examples on every run, and no timing."""
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def composed(mode, *piles, stock="", runs=""):
    """A position from piles like "3C 4C / 9D 8D", face-down cards first. Its deck is not checked."""
    columns = []
    for pile in (*piles, *[""] * (MODES[mode].width - len(piles))):
        down, _, up = pile.rpartition("/")
        columns.append(Column(tuple(down.split()), tuple(up.split())))
    return Position(MODES[mode], tuple(columns), tuple(stock.split()), tuple(runs))


def wandered(play, steps, rng):
    """The game after up to `steps` random moves and deals."""
    for _ in range(steps):
        if not (legal := play.legal()):
            break
        play = play.after(rng.choice(legal))
    return play


@st.composite
def plays(draw):
    """A game under way. Random play seldom completes a run, so half begin partway along a known case."""
    rng = random.Random(draw(st.integers(0, 2**32)))
    if draw(st.booleans()):
        play = Play.begin(shuffled(rng.choice(list(MODES.values())), rng))
    else:
        case = rng.choice([case for case in RULES if case["expect"]["refused"] is None])
        actions = case["actions"][: rng.randint(0, len(case["actions"]))]
        play = Play.begin(position_from_json(case["position"])).after_all(actions)
    return wandered(play, draw(st.integers(0, 30)), rng)


def every_action(mode):
    """The deal and every move that can be written, with some whose columns or size cannot exist."""
    columns = range(-1, mode.width + 1)
    return [Command.DEAL, *(Move(s, t, size) for s in columns for t in columns for size in range(15))]


def with_unseen_shuffled(position, rng):
    unseen = [card for column in position.columns for card in column.down] + list(position.stock)
    rng.shuffle(unseen)
    columns = tuple(Column(tuple(unseen.pop() for _ in down), up) for down, up in position.columns)
    return position._replace(columns=columns, stock=tuple(unseen))

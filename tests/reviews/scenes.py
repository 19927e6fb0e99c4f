"""Small games whose verdicts are certain."""

from games.deals.pool import own_deal
from games.engine import Play
from games.play.start import create_game
from reviews.analysis import ReviewAnalysis
from reviews.game_tree import GameTree
from reviews.notes import Notes
from tests import factories
from tests.positions import composed

TRAP = composed(
    "spiderette-1",
    "AS AS 2S 6S",
    "8S 6S JS 5S",
    "9S TS 8S QS",
    "JS 7S 3S 5S",
    "7S QS KS 3S",
    "4S TS 2S",
    "9S 4S KS",
    runs="SS",
)
"""Every card is face up. 3-7 keeps the win and 4-1 throws it away. Neither, nor 6-4, can be reversed."""

COIN_TOSS = composed(
    "spiderette-1",
    "JS / 5S",
    "2S / 5S",
    "3S 9S JS / 6S",
    "4S 8S TS 4S / KS",
    "3S 8S 7S 2S / KS",
    "7S QS TS / AS",
    "9S 6S QS / AS",
    runs="SS",
)
"""1-3 and 2-3 look alike, but only 2-3 wins."""


def tree(start, actions):
    plays = [Play.begin(start)]
    for action in actions:
        plays.append(plays[-1].after_all([action]))
    return GameTree(plays, actions)


def analysis(game, ms_each=1000):
    return ReviewAnalysis(game, range(0, ms_each * len(game.positions), ms_each), Notes())


def played(start, actions, player=None, **fields):
    game = create_game(player or factories.account(), own_deal(start), **fields)
    return factories.play(game, actions)

"""Tables set for a purpose."""

from games.engine import MODES, Play, parse_action, position_from_json
from games.play.practice import practise_position
from games.play.state import log_of
from tests import factories
from tests.frontend.table import Table, visible


def position(mode, *piles, stock=0):
    """A possible position from piles like "2/9D 8D": two face-down cards, then those named.

    The rest of the deck fills the face-down places and the stock, and then goes under the last column.
    """
    parts = [pile.rpartition("/") for pile in piles]
    rest = sorted(MODES[mode].deck)
    for card in " ".join(up for _, _, up in parts).split():
        rest.remove(card)
    columns = [
        {"down": [rest.pop() for _ in range(int(down or 0))], "up": up.split()} for down, _, up in parts
    ]
    columns[-1]["down"] += rest[stock:]
    return {"mode": mode, "columns": columns, "stock": rest[:stock]}


def game_at(position):
    return practise_position(factories.account(), position_from_json(position))


def choices():
    """A 7 of hearts with three places to go, and a run of spades with one."""
    return game_at(
        position("spiderette-4", "2/7H", "1/8S", "1/8H", "3/KD 5S 4S 3S", "2/6D", "2/QC", "AC", stock=24)
    )


def sit(open_page, server, game, **options):
    """The game's own player at its table. Cards do not glide unless asked, which spares the processor."""
    page = open_page(server, game.player, **{"reduced_motion": "reduce"} | options)
    page.goto(game.get_absolute_url())
    return Table(page)


def logged(game):
    return [entry.action for entry in log_of(game)]


def table_after(game, actions):
    return visible(Play.begin(game.deal.start).after_all(actions).position)


def press(table, *actions):
    for action in actions:
        table.by_keys(parse_action(action))

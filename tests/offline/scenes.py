"""A pool with deals to spare, and the bodies that a browser sends."""

from random import Random

from games.deals.pool import add_to_pool, own_deal
from games.deals.stocks import Kind, Stock
from games.engine import MODES, parse_action, position_from_json
from games.engine.position import shuffled
from games.models import OfflineDeal
from infra import clock
from tests import factories as make
from tests.known_answers import winnable

POSITION, LINE = winnable("spiderette-1")
RESERVE = Stock("spiderette-1", Kind.UNGRADED).reserve


def fill_pool(count):
    """Adds ungraded deals. `LINE` wins them all."""
    for _ in range(count):
        add_to_pool(position_from_json(POSITION), list(map(parse_action, LINE)))


def stock_every_mode():
    """Makes a deal for the daily, and different ones for offline play, since copies would compress away."""
    make.stock()
    for mode in MODES.values():
        for seed in range(8):
            OfflineDeal.objects.create(deal=own_deal(shuffled(mode, Random(seed))))


def finished(stock, number=0, actions=LINE, **changes):
    """The body that uploads a game on one of the stock's deals."""
    return {
        "owner": stock["owner"],
        "key": f"a-random-key-{number:04}",
        "deal": stock["deals"][number]["commitment"],
        "started_at": clock.now().isoformat(),
        "actions": actions,
        "times_ms": list(range(len(actions))),
    } | changes

"""A pool with deals to spare, and the bodies that a browser sends."""

from games.deals.pool import add_to_pool
from games.deals.stocks import Kind, Stock
from games.engine import parse_action, position_from_json
from infra import clock
from tests.known_answers import winnable

POSITION, LINE = winnable("spiderette-1")
RESERVE = Stock("spiderette-1", Kind.UNGRADED).reserve


def fill_pool(count):
    """Adds ungraded deals. `LINE` wins them all."""
    for _ in range(count):
        add_to_pool(position_from_json(POSITION), list(map(parse_action, LINE)))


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

"""Runs inside the site under load, to save a thousand password hashes and solver runs."""

from django.conf import settings
from django.db import transaction

from accounts.credentials.tokens import issue_token
from games.deals.refill import add_graded_deal
from games.deals.stocks import Kind, Stock
from games.engine import MODES
from tests import factories


@transaction.atomic
def populate(players: int, mode: str, deals: int) -> None:
    if deals:
        factories.stock(mode, copies=deals)
    for _ in range(players):
        player = factories.account()
        print(player.username, issue_token(player, "Load"))


def fill_pool() -> None:
    """Makes real deals until the pool is as full as a busy hour leaves it."""
    for mode in MODES:
        while Stock(mode, Kind.FAIR).deals().count() < settings.POOL_SIZE:
            add_graded_deal(mode)

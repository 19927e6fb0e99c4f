"""Runs inside the site under load, to save a thousand password hashes and solver runs."""

from django.db import transaction

from accounts.credentials.tokens import issue_token
from tests import factories


@transaction.atomic
def populate(players: int, mode: str, deals: int) -> None:
    if deals:
        factories.stock(mode, copies=deals)
    for _ in range(players):
        player = factories.account()
        print(player.username, issue_token(player, "Load"))

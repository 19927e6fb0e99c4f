"""Chooses the deals that a browser keeps for offline play.

The browser gets every card of them, so they cannot be secret, and all players share the same ones.
A new one is taken from the pool only when a player has too few left to play.
"""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Player
from games.deals.claiming import claim_spare_deal
from games.engine import MODES
from games.models import Deal, Game, OfflineDeal
from infra import clock

OF_A_PLAYED_MODE = 8
OF_ANOTHER_MODE = 2
FOR_A_STRANGER = 3, 1
"""In place of those two, for someone who has never played. A first visit must be light."""
RECENT_GAMES = 50
"""A mode counts as played if it is among this many of the player's latest games."""
MOST_CLAIMED_A_DAY = 20
"""How many deals of one mode the pool gives up in a day, for all players together."""


def offline_deals(player: Player | None, chosen_mode: str) -> list[Deal]:
    """Returns a few deals of every mode, and more of the chosen mode and of those that the player plays."""
    played = {chosen_mode}
    if player:
        played.update(player.games.order_by("-created_at").values_list("mode", flat=True)[:RECENT_GAMES])
    more, fewer = (OF_A_PLAYED_MODE, OF_ANOTHER_MODE) if player else FOR_A_STRANGER
    counts = {mode: more if mode in played else fewer for mode in MODES}
    return [deal for mode, count in counts.items() for deal in _of_one_mode(player, mode, count)]


def shared_deals() -> QuerySet[Deal]:
    return Deal.objects.filter(pk__in=OfflineDeal.objects.values("deal"))


def _of_one_mode(player: Player | None, mode: str, count: int) -> list[Deal]:
    """Returns deals that are new to the player. If there are too few, those that they have played follow."""
    games = Game.objects.filter(deal=OuterRef("pk"))
    deals = list(
        shared_deals()
        .filter(
            Q(sealed_until=None) | Q(sealed_until__lte=clock.now()), ~Exists(games.unfinished()), mode=mode
        )
        .annotate(played=Exists(games.filter(player=player)))
        .order_by("played", "?")[:count]
    )
    lacking = count - sum(not deal.played for deal in deals)
    return [*_share_more(mode, lacking), *deals][:count]


def _share_more(mode: str, wanted: int) -> list[Deal]:
    """Takes up to that many deals from the pool, as far as it can spare them today."""
    today = shared_deals().filter(mode=mode, claimed_at__gt=clock.now() - timedelta(days=1))
    deals: list[Deal] = []
    while len(deals) < wanted and today.count() < MOST_CLAIMED_A_DAY:
        with transaction.atomic():
            if not (deal := claim_spare_deal(mode)):
                break
            OfflineDeal.objects.create(deal=deal)
        deals.append(deal)
    return deals

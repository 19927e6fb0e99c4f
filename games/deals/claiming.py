"""Hands out the pool's deals. A claimed deal goes back to the pool if the caller's transaction fails."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from games.deals.pool import FAIR, first_intact, pool
from games.deals.stocks import Kind, Stock, count_stocks
from games.deals.waiting import MANY_TAKEN, NoDealReady, Priority, Request, deals_taken_by, open_requests
from games.difficulty import Difficulty, nearest_grades
from games.models import Deal, DealRequest, Game
from infra import clock

REUSED_FROM_LATEST = 200
"""How many of a grade's latest deals are searched for one that a player has not had."""


@transaction.atomic
def claim_practice_deal(mode: str, player_id: int, difficulty: str = "") -> Deal:
    """Takes a deal that nobody has seen, or raises `NoDealReady`."""
    stock = Stock(mode, Kind.FAIR if difficulty else Kind.UNGRADED, difficulty)
    request = Request(stock, Priority.PRACTICE, f"player {player_id}", deals_taken_by([player_id]))
    counts = count_stocks(Q(mode=mode))
    too_hard_to_compete = pool().filter(~FAIR, mode=mode, difficulty=Difficulty.HARD)
    if difficulty == Difficulty.HARD and (deal := _take(too_hard_to_compete, request)):
        return deal
    if deal := _take_in_turn(request, counts):
        return deal
    if not difficulty and request.taken < MANY_TAKEN and (deal := _take(too_hard_to_compete, request)):
        return deal
    # A graded deal costs far more to replace, so practice with no difficulty gets only a surplus.
    fair = Stock(mode, Kind.FAIR)
    if not difficulty and counts[fair] > settings.POOL_SIZE and (deal := _take(fair.deals(), request)):
        return deal
    raise NoDealReady(request)


@transaction.atomic
def claim_fair_deal(
    mode: str,
    difficulty: str,
    *,
    priority: Priority,
    requester: str,
    sealed_until: datetime,
    player_ids: Sequence[int] = (),
    for_bots: bool = False,
    insist_on_grade: bool = False,
) -> Deal:
    """Takes a deal for a competition, or raises `NoDealReady`.

    It is of that grade, or else of the nearest that is ready. With no grade, it is of any. Its `bot_games`
    are handed over with it, and are no longer stored.
    """
    counts = count_stocks(Q(mode=mode))
    if difficulty and not insist_on_grade:
        grades = nearest_grades(Difficulty(difficulty))
        difficulty = next((grade for grade in grades if counts[Stock(mode, Kind.FAIR, grade)]), "")
    stock = Stock(mode, Kind.BOTS if for_bots else Kind.FAIR, difficulty)
    request = Request(stock, priority, requester, deals_taken_by(player_ids))
    if deal := _take_in_turn(request, counts, sealed_until):
        return deal
    raise NoDealReady(request)


def claim_spare_deal(mode: str) -> Deal | None:
    """Takes an ungraded deal, if that leaves the reserve and a deal for everyone who waits."""
    request = Request(Stock(mode, Kind.UNGRADED), Priority.PRACTICE, "offline play", MANY_TAKEN)
    is_spare = not request.lacks(count_stocks(Q(mode=mode)), open_requests(Q(mode=mode)))
    return _take(request.stock.deals(), request) if is_spare else None


def _take_in_turn(
    request: Request, counts: Counter[Stock], sealed_until: datetime | None = None
) -> Deal | None:
    """Takes a deal from the request's stock, if that leaves enough for the requests ahead of it."""
    waiting = open_requests(Q(mode=request.stock.mode))
    ahead = [other for other in waiting if other.rank < request.rank and other.requester != request.requester]
    return None if request.lacks(counts, ahead) else _take(request.stock.deals(), request, sealed_until)


def _take(deals: QuerySet[Deal], request: Request, sealed_until: datetime | None = None) -> Deal | None:
    """Claims the oldest of these deals. Those that the bots have played go last."""
    ready = (
        deals.alias(played=Q(bot_games__isnull=False))
        .order_by("played", "pk")
        .select_for_update(skip_locked=True)
    )
    if deal := first_intact(ready):
        deal.claimed_at, deal.sealed_until, deal.stock = clock.now(), sealed_until, request.stock.name
        Deal.objects.filter(pk=deal.pk).update(
            claimed_at=deal.claimed_at, sealed_until=sealed_until, stock=deal.stock, bot_games=None
        )
        DealRequest.objects.filter(requester=request.requester, mode=deal.mode).delete()
    return deal


def reusable_deal(mode: str, player_id: int, difficulty: str) -> Deal | None:
    """Finds an unsealed deal of that grade that others have played, and this player has never been dealt.

    The caller is in a transaction, which holds the deal until the player's game is stored.
    """
    claimed = Deal.objects.filter(mode=mode, difficulty=difficulty, claimed_at__isnull=False)
    games = Game.objects.filter(deal=OuterRef("pk"))
    candidates = Deal.objects.filter(
        Q(sealed_until=None) | Q(sealed_until__lte=clock.now()),
        Exists(games.finished()),
        # Resigning shows the whole deal, which must not help anyone whose first go at it is under way.
        ~Exists(games.unfinished().filter(known_deal=False)),
        ~Exists(games.filter(player=player_id)),
        pk__in=claimed.order_by("-pk")[:REUSED_FROM_LATEST],
    )
    deal = candidates.order_by("-pk").select_for_update(skip_locked=True, no_key=True).first()
    # The same player's other tab may have been dealt it just before we got the lock.
    return deal if deal and not deal.games.filter(player=player_id).exists() else None

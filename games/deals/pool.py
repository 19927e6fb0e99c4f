"""Making deals, and handing out those that wait in the pool."""

import logging
import secrets
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from games.deals.proof import commitment_to
from games.difficulty import FLOOR, Difficulty, nearest_grades
from games.engine import MODES, Action, BadNotation, Play, Position, position_to_json
from games.models import Deal
from games.player.levels import BotGame
from infra import clock
from infra.problems import Problem

logger = logging.getLogger(__name__)

FAIR = Q(win_rate__gte=FLOOR)
"""Deals that a competition may use."""


class NoDealReady(Problem):
    def __init__(self, mode: str) -> None:
        message = _("Deals are being prepared for %(mode)s. Try again in a moment.") % {
            "mode": MODES[mode].label
        }
        super().__init__("no_deal_ready", message, status=503, retry_after=1)


def checked_line(position: Position, line: Sequence[Action]) -> list[str]:
    """The line in notation, once that very text has been replayed to a win."""
    texts = [str(action) for action in line]
    if not Play.begin(position).after_all(texts).position.won:
        raise ValueError("The line does not win the deal.")
    return texts


def add_to_pool(
    position: Position,
    line: Sequence[Action],
    difficulty: Difficulty,
    win_rate: float,
    bot_games: dict[str, BotGame] | None = None,
) -> Deal:
    checked = checked_line(position, line)
    return _create(position, line=checked, difficulty=difficulty, win_rate=win_rate, bot_games=bot_games)


def own_deal(position: Position) -> Deal:
    """A position that a player brought. Nobody has checked that it can be won."""
    return _create(position, origin=Deal.Origin.PLAYER, line=None, shortened=True, claimed_at=clock.now())


def _create(position: Position, **fields: object) -> Deal:
    salt = secrets.token_hex(16)
    return Deal.objects.create(
        mode=position.mode.name,
        position=position_to_json(position),
        salt=salt,
        commitment=commitment_to(position, salt),
        **fields,
    )


def pool() -> QuerySet[Deal]:
    return Deal.objects.filter(claimed_at=None)


def pool_depths() -> dict[str, int]:
    """How many deals are ready in each mode."""
    return dict.fromkeys(MODES, 0) | dict(pool().values_list("mode").annotate(Count("pk")))


@transaction.atomic
def claim_deal(
    mode: str,
    *,
    difficulty: str | None = None,
    fair: bool = False,
    for_bots: bool = False,
    sealed_until: datetime | None = None,
) -> Deal:
    """Take a deal that nobody has seen, or raise `NoDealReady`. It returns if the transaction fails.

    Its `bot_games` are handed over with it, and are no longer stored.
    """
    ready = pool().filter(mode=mode).order_by("pk").select_for_update(skip_locked=True)
    if difficulty:
        ready = ready.filter(difficulty=difficulty)
    ready = ready.filter(FAIR) if fair else ready
    ready = ready.filter(FAIR, bot_games__isnull=False) if for_bots else ready
    while (deal := ready.first()) and not _is_intact(deal):
        logger.error("Deal %s in the pool is damaged, and is set aside.", deal.pk)
        Deal.objects.filter(pk=deal.pk).update(claimed_at=clock.now())
    if deal is None:
        raise NoDealReady(mode)
    deal.claimed_at, deal.sealed_until = clock.now(), sealed_until
    Deal.objects.filter(pk=deal.pk).update(
        claimed_at=deal.claimed_at, sealed_until=sealed_until, bot_games=None
    )
    return deal


def claim_fair_deal(mode: str, difficulty: str, *, for_bots: bool = False, sealed_until: datetime) -> Deal:
    """A deal for a competition: of that grade, or else of the nearest that is ready. With no grade, any."""
    for grade in nearest_grades(Difficulty(difficulty)) if difficulty else [None]:
        with suppress(NoDealReady):
            return claim_deal(mode, difficulty=grade, fair=True, for_bots=for_bots, sealed_until=sealed_until)
    raise NoDealReady(mode)


def has_fair_deal(mode: str) -> bool:
    return pool().filter(FAIR, mode=mode).exists()


def _is_intact(deal: Deal) -> bool:
    try:
        return commitment_to(deal.start, deal.salt) == deal.commitment
    except BadNotation:
        return False

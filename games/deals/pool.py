"""Stores new deals, and counts those that wait in the pool."""

import logging
import secrets
from collections.abc import Sequence

from django.db.models import Count, Q, QuerySet

from games.deals.proof import commitment_to
from games.difficulty import FAIR_WIN_RATE
from games.engine import MODES, Action, BadNotation, Play, Position, position_to_json
from games.models import Deal
from games.player.levels import BotGame
from infra import clock

logger = logging.getLogger(__name__)

FAIR = Q(win_rate__gte=FAIR_WIN_RATE)
"""Matches the deals that a competition may use."""


def verified_line(position: Position, line: Sequence[Action]) -> list[str]:
    """Returns the line in notation, once that very text has been replayed to a win."""
    texts = [str(action) for action in line]
    if not Play.begin(position).after_all(texts).position.won:
        raise ValueError("The line does not win the deal.")
    return texts


def add_to_pool(
    position: Position,
    line: Sequence[Action],
    difficulty: str = "",
    win_rate: float = 0,
    bot_games: dict[str, BotGame] | None = None,
) -> Deal:
    """Adds a deal whose line wins. Without a grade, only practice will use it."""
    checked = verified_line(position, line)
    return _create(position, line=checked, difficulty=difficulty, win_rate=win_rate, bot_games=bot_games)


def own_deal(position: Position) -> Deal:
    """Stores a position that a player brought. Nobody has checked that it can be won."""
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


def pool_depths(*conditions: Q) -> dict[str, int]:
    """Counts the deals that are ready in each mode."""
    return dict.fromkeys(MODES, 0) | dict(
        pool().filter(*conditions).values_list("mode").annotate(Count("pk"))
    )


def has_fair_deal(mode: str) -> bool:
    return pool().filter(FAIR, mode=mode).exists()


def first_intact(deals: QuerySet[Deal]) -> Deal | None:
    """Returns the first of these deals whose cards match their hash. Corrupt ones leave the pool."""
    while (deal := deals.first()) and not _is_intact(deal):
        logger.error("Deal %s in the pool is damaged, and is set aside.", deal.pk)
        Deal.objects.filter(pk=deal.pk).update(claimed_at=clock.now(), shortened=True)
    return deal


def _is_intact(deal: Deal) -> bool:
    try:
        return commitment_to(deal.start, deal.salt) == deal.commitment
    except BadNotation:
        return False

"""Cards and their parser. A card is a string in its own notation, such as "TH" for the ten of hearts."""

import sys
import unicodedata
from itertools import pairwise
from typing import TypeAlias

from games.engine.refusals import BadNotation, quoted
from games.engine.words import gettext as _

Card: TypeAlias = str

RANKS = "A23456789TJQK"
SUITS = "SHDC"
RUN_LENGTH = len(RANKS)

RANK: dict[Card, int] = {
    sys.intern(rank + suit): value for suit in SUITS for value, rank in enumerate(RANKS, start=1)
}
"""Each card's rank, from 1 for an ace to 13 for a king."""

LINKS: frozenset[tuple[Card, Card]] = frozenset(
    (high + suit, low + suit) for suit in SUITS for low, high in pairwise(RANKS)
)
"""Every pair of a card and the one that continues its run."""

# Phones add a variation selector after a suit symbol.
_SUIT_SYMBOLS = str.maketrans("♠♥♦♣♤♡♢♧", "SHDCSHDC", "\ufe0e\ufe0f")


def rank_name(rank: int) -> str:
    return {1: _("ace"), 11: _("jack"), 12: _("queen"), 13: _("king")}.get(rank, str(rank))


def normalized(text: str) -> str:
    """Returns typed text without its spaces, and with full-width letters made plain."""
    return "".join(unicodedata.normalize("NFKC", text).split())


def parse_card(value: object) -> Card:
    if isinstance(value, str):
        card = (
            value if value in RANK else normalized(value).translate(_SUIT_SYMBOLS).upper().replace("10", "T")
        )
        if card in RANK:
            return sys.intern(card)
    raise BadNotation(
        _("%(text)s is not a card. Write a rank (%(ranks)s) and a suit (%(suits)s), like TH.")
        % {"text": quoted(value), "ranks": RANKS, "suits": SUITS}
    )

"""Cards are their own notation, such as "TH", so they go on the wire unconverted."""

import sys
import unicodedata
from itertools import pairwise
from typing import TypeAlias

from games.engine.refusals import BadNotation, quoted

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

RANK_NAMES = ("ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "jack", "queen", "king")

# Phones add a variation selector after a suit symbol.
_SUIT_SYMBOLS = str.maketrans("♠♥♦♣♤♡♢♧", "SHDCSHDC", "\ufe0e\ufe0f")


def normalized(text: str) -> str:
    """Typed text without its spaces, and with full-width letters made plain."""
    return "".join(unicodedata.normalize("NFKC", text).split())


def parse_card(value: object) -> Card:
    if isinstance(value, str):
        card = (
            value if value in RANK else normalized(value).translate(_SUIT_SYMBOLS).upper().replace("10", "T")
        )
        if card in RANK:
            return sys.intern(card)
    raise BadNotation(f"{quoted(value)} is not a card. Write a rank ({RANKS}) and a suit ({SUITS}), like TH.")

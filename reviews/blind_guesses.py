"""Tests whether a losing move was a blind guess: one that does about as well as the better move when the
cards that the player had never seen are dealt differently.
"""

import random
from collections.abc import Sequence

from games.engine import Position
from games.player.never_seen import NeverSeen
from reviews.notes import Odds


def all_known(history: Sequence[Position]) -> bool:
    """Returns whether the player could know every card. A single unseen one is known by elimination."""
    return NeverSeen.after(history).size <= 1


def reshuffled(history: Sequence[Position], rng: random.Random) -> Position:
    """Returns the last position with its never-seen cards shuffled. A card seen before an undo stays."""
    unseen = NeverSeen.after(history)
    cards = unseen.cards(history[-1])
    rng.shuffle(cards)
    return unseen.refilled(history[-1], cards)


def was_blind(odds: Odds) -> bool | None:
    """Returns whether the move was a blind guess, or None if the shuffles do not settle it."""
    if not odds.shuffles:
        return False  # There was nothing to shuffle.
    played, better = odds.played_wins, odds.better_wins
    differing = played + better - 2 * odds.both_win
    # A sign test on the shuffles that only one of the moves wins, at two standard deviations.
    if 3 * played < 2 * better and (better - played) ** 2 >= 4 * differing:
        return False
    return True if played >= 2 and 2 * played >= better else None

"""Weighs the evidence that a player knew the hidden cards: that those they showed were too often the best.

Each new card is a bet that it will leave a good table, at odds that are fair over the cards that it could
have been. For anyone who cannot know the cards, however strong, the product of the payouts has expectation 1.
So over `n` games, some run of them reaches a log10 of `x` with a probability of at most `n * 10 ** -x`.
"""

import math
from collections.abc import Sequence
from itertools import accumulate
from statistics import fmean, pstdev

from games.engine import Command, Position, parse_action
from games.player.levels import GLANCE
from games.player.luck import first_sightings, possible_chances

ENOUGH = 5
LATEST_GAMES = 60
_ALLOWANCE = {1: 0.05, 2: 0.2, 4: 0.3}
"""By suits, off each game: the pool keeps only deals that can be won, which makes everyone look lucky."""
_EASY_ALLOWANCE = {1: 0.18, 2: 0.2, 4: 0.4}
"""In its place on an easy deal, where the cards fall better still."""
_STAKE_ON_A_CARD, _STAKE_ON_A_DEAL = 0.2, 0.4


def foresight(positions: Sequence[Position], actions: Sequence[str], *, easy: bool = False) -> float:
    """Returns the log10 of a game's payout, so that games add up. `positions` has one for each `seq`."""
    payouts = []
    for seq in first_sightings(positions):
        action = parse_action(actions[seq - 1])
        payouts.append(payout(possible_chances(positions[:seq], action, GLANCE), deal=action is Command.DEAL))
    allowance = (_EASY_ALLOWANCE if easy else _ALLOWANCE)[len(positions[0].mode.suits)]
    return sum(map(math.log10, payouts)) - allowance if payouts else 0


def payout(chances: Sequence[float], *, deal: bool) -> float:
    """Returns what the bet pays if the first of these equally likely chances comes true.

    The bet is on the chance itself, and on how it stands among the others. Only that tells cards apart
    where nearly every one wins, as with one suit.
    """
    odds = [math.log((chance + 0.002) / (1.002 - chance)) for chance in chances]
    middle, spread = fmean(odds), pstdev(odds) + 0.1
    stake = _STAKE_ON_A_DEAL if deal else _STAKE_ON_A_CARD
    bets = [
        math.sqrt(chance + 0.01) * math.exp(stake * max(-2.5, min(2.5, (each - middle) / spread)))
        for chance, each in zip(chances, odds, strict=True)
    ]
    return bets[0] / fmean(bets)


def best_run(newest_first: Sequence[float]) -> tuple[float, int]:
    """Returns the highest sum of the latest games, and their number. Older games cannot lower it."""
    return max(((total, count) for count, total in enumerate(accumulate(newest_first), 1)), default=(0, 0))

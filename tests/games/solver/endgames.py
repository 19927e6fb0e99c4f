"""Small random positions, and the plainest possible search over the engine to judge them."""

from games.engine import MODES, RANKS, BadNotation, position_from_json


def endgame(rng, runs=1):
    """A few runs' cards in any arrangement that the notation accepts, however unlike a real game."""
    while True:
        mode = rng.choice(list(MODES.values()))
        suits = rng.sample(list(mode.suits * (mode.runs_to_win // len(mode.suits))), runs)
        cards = [rank + suit for suit in suits for rank in reversed(RANKS)]
        for _ in range(rng.randint(0, 4)):
            cut, other = sorted(rng.sample(range(len(cards)), 2))
            cards = cards[other:] + cards[cut:other] + cards[:cut]
        stock = rng.choice([size for size in mode.stock_sizes if size <= len(cards)])
        piles = [[] for _ in range(mode.width)]
        pile = piles[0]
        for card in cards[stock:]:
            pile = rng.choice(piles) if rng.random() < 0.25 else pile
            pile.append(card)
        cuts = [rng.randrange(len(pile)) if pile and rng.random() < 0.5 else 0 for pile in piles]
        columns = [{"down": pile[:cut], "up": pile[cut:]} for pile, cut in zip(piles, cuts, strict=True)]
        try:
            return position_from_json({"mode": mode.name, "columns": columns, "stock": cards[:stock]})
        except BadNotation:
            continue


def can_be_won(start, limit):
    """Visit every position that the engine allows; `None` if that takes more than `limit` visits."""
    met, pending = {start}, [start]
    for _ in range(limit):
        if not pending:
            return False
        position = pending.pop()
        fresh = [after for after in map(position.after, position.legal()) if after not in met]
        if any(after.won for after in fresh):
            return True
        met.update(fresh)
        pending += sorted(fresh, key=lambda after: after.progress)
    return None


def wins(position, line):
    for action in line:
        position = position.after(action)
    return position.won

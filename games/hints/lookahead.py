"""A best-first search over the seen table, up to the next card that would be shown."""

from collections.abc import Iterator
from heapq import heappop, heappush

from games.engine import Action, Command, Move
from games.hints.evaluation import pile_value
from games.hints.table import BACK, RANK_BITS, Pile, Table, joined

POSITIONS = 3000
"""How many moves one search tries. A count, not a time, so that a hint is repeatable."""

STEP = 4
"""The cost of a move, so that the shorter of two ways to one place wins."""
DELAY = 6
"""The further cost of a move made before turning a card: what the card is may change the plan."""
TURN = 280
"""Turning a card comes before dealing, or before tidying when the stock is out."""
UNFILLED = 120
"""Per gap left before a deal. It exceeds what filling one can cost, so gaps do get filled."""
WIN = 1_000_000


class _PileValues(dict[Pile, int]):
    def __missing__(self, pile: Pile) -> int:
        value = self[pile] = pile_value(pile)
        return value


def ranked_actions(start: Table, stock_left: bool) -> list[Action]:
    """The actions that lead to something useful, best first."""
    values = _PileValues()
    start_value = sum([values[pile] for pile in start])
    prospects: dict[Action, int] = {}
    if stock_left and all(start):
        prospects[Command.DEAL] = start_value

    steps_to = {start: 0}
    queue: list[tuple[int, int, Table, int, int, Move | None]] = [(0, 0, start, start_value, 0, None)]
    tried = 0
    while queue and tried < POSITIONS:
        _, _, table, table_value, steps, opening = heappop(queue)
        if steps > steps_to[table]:
            continue
        steps += 1
        for source, target, size in _moves(table):
            tried += 1
            piles = list(table)
            left = piles[source] = table[source][:-size]
            grown = piles[target] = joined(table[target], table[source][-size:])
            child = tuple(piles)
            if steps_to.get(child, steps + 1) <= steps:
                continue
            steps_to[child] = steps
            if stock_left and len(grown) <= len(table[target]) and sum(map(len, child)) < len(child):
                continue  # The run left too few cards to fill every column: the stock would be stranded.

            value = table_value + values[left] + values[grown] - values[table[source]] - values[table[target]]
            prospect = value - STEP * steps
            first = opening or Move(source, target, size)
            if (left and left[-1] == BACK) or (grown and grown[-1] == BACK):
                prospect += TURN - DELAY * steps
            else:
                heappush(queue, (-prospect, tried, child, value, steps, first))
                if stock_left:
                    prospect -= UNFILLED * child.count(b"")
                elif not any(child):
                    prospect += WIN
                elif prospect <= start_value:
                    continue
            if prospect > prospects.get(first, -WIN):
                prospects[first] = prospect
    return sorted(prospects, key=prospects.__getitem__, reverse=True)


def _moves(table: Table) -> Iterator[tuple[int, int, int]]:
    """The legal moves, less those that differ only in which gap they use or that carry a gap elsewhere."""
    takers: dict[int, list[int]] = {}
    for index, pile in enumerate(table):
        if pile:
            takers.setdefault((pile[-1] & RANK_BITS) - 1, []).append(index)
    gap = table.index(b"") if b"" in table else None
    for source, pile in enumerate(table):
        for size, card in enumerate(reversed(pile), start=1):
            if card != pile[-1] + size - 1:
                break
            for target in takers.get(card & RANK_BITS, ()):
                yield source, target, size
            if gap is not None and size < len(pile):
                yield source, gap, size

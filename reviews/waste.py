"""Finds where a won game spent moves and time that it did not need. Only the worker imports this."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from statistics import median

from games.engine import parse_action
from games.solver.shortening import shorten
from reviews.game_tree import GameTree
from reviews.notes import Waste

LEAST_PAUSE_MS = 15_000
PAUSE_FACTOR = 5
"""A pause is also at least so many times the player's usual time for a move."""
_NOT_MOVES = {"hint", "free-hint", "assist"}


def find_waste(tree: GameTree, times: Sequence[int], seconds: float) -> list[Waste]:
    """Returns the wasted parts, which never overlap. `times` holds the game's clock at every `seq`."""
    usual = round(median(after - before for before, after in pairwise(times)))
    known_from = next(index for index, step in enumerate(tree.line) if not tree.positions[step].unseen)
    undone = list(_undone(tree, times))
    spent = {step: times[step] - times[step - 1] for step in tree.line[1:]}
    pauses = [
        Waste("pause", step - 1, step, 0, ms - usual)
        for step, ms in spent.items()
        if ms >= max(LEAST_PAUSE_MS, PAUSE_FACTOR * usual)
    ]
    longer = [
        *_detours(tree, tree.line[: known_from + 1], usual),
        *_long_finish(tree, tree.line[known_from:], usual, seconds),
    ]
    return sorted([*undone, *pauses, *longer], key=lambda waste: (-waste.ms, -waste.moves))


def _undone(tree: GameTree, times: Sequence[int]) -> Iterator[Waste]:
    moves = list(accumulate((action not in _NOT_MOVES for action in tree.actions), initial=0))
    for before, step in pairwise(tree.line):
        if count := moves[step - 1] - moves[before]:
            yield Waste("undone", before, step - 1, count, times[step - 1] - times[before])


def _detours(tree: GameTree, line: Sequence[int], usual: int) -> Iterator[Waste]:
    """Yields the runs of moves that return to the same table, or do what one move could have done."""
    latest = {tree.positions[step]: index for index, step in enumerate(line)}
    index = 0
    while index < len(line):
        position = tree.positions[line[index]]
        ways = [
            (latest[position], 0),
            *((latest.get(position.after(each), 0), 1) for each in position.legal()),
        ]
        end, needed = max(ways, key=lambda way: way[0] - way[1])
        if saved := end - index - needed:
            yield Waste("detour", line[index], line[end], saved, saved * usual)
        index = max(end, index + 1)


def _long_finish(tree: GameTree, line: Sequence[int], usual: int, seconds: float) -> Iterator[Waste]:
    """Yields the ending if the solver has a shorter one from the point where every card was face up."""
    played = [parse_action(tree.actions[step - 1]) for step in line[1:]]
    if played and (saved := len(played) - len(shorten(tree.positions[line[0]], played, seconds))):
        yield Waste("finish", line[0], line[-1], saved, saved * usual)

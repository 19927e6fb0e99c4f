"""Names the ideas in a solution."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.engine import Move, Position
from games.engine.cards import LINKS
from puzzles.engine.puzzle import Theme
from puzzles.engine.rules import SPARE_MOVES, Goal, after, legal_moves
from puzzles.mining.proving import is_within_reach

_MOST_STRIKING_FIRST = (
    Theme.SPLIT_RUN,
    Theme.OFF_SUIT,
    Theme.MAKE_SPACE,
    Theme.BORROW_COLUMN,
    Theme.MOVE_ORDER,
    Theme.SAME_SUIT,
    Theme.DIG,
)
MOST_THEMES = 3


class _Card(NamedTuple):
    """A face, and where it lay at the start, which tells it from others of that face."""

    face: str
    origin: tuple[int, int]


class _Step(NamedTuple):
    table: Position
    piles: list[list[_Card]]
    move: Move

    @property
    def moved(self) -> list[_Card]:
        return self.piles[self.move.source][-self.move.size :]

    @property
    def uncovered(self) -> _Card | None:
        return _last(self.piles[self.move.source][: -self.move.size])

    @property
    def onto(self) -> _Card | None:
        return _last(self.piles[self.move.target])


def themes_of(table: Position, goal: Goal, lines: Sequence[Sequence[Move]]) -> dict[Theme, int]:
    """Returns the ideas that all these solutions share, each with the first line's move that shows it."""
    first, *others = (_steps(table, line) for line in lines)
    found = _visible_themes(first)
    for steps in others:
        found = {theme: found[theme] for theme in found.keys() & _visible_themes(steps)}
    if Theme.OFF_SUIT in found and _own_suit_is_as_good(first, found[Theme.OFF_SUIT], goal):
        del found[Theme.OFF_SUIT]
    if (trap := _step_where_order_matters(first, goal)) is not None:
        found[Theme.MOVE_ORDER] = trap
    return {theme: found[theme] for theme in [t for t in _MOST_STRIKING_FIRST if t in found][:MOST_THEMES]}


def _last(pile: list[_Card]) -> _Card | None:
    return pile[-1] if pile else None


def _links(high: _Card | None, low: _Card) -> bool:
    return high is not None and (high.face, low.face) in LINKS


def _steps(table: Position, line: Sequence[Move]) -> list[_Step]:
    piles = [
        [_Card(face, (index, depth)) for depth, face in enumerate(column.up)]
        for index, column in enumerate(table.columns)
    ]
    steps = []
    for move in line:
        steps.append(step := _Step(table, piles, move))
        table, piles = after(table, move), list(piles)
        piles[move.source] = piles[move.source][: -move.size]
        piles[move.target] = piles[move.target] + step.moved
        if len(table.runs) > len(step.table.runs):
            del piles[move.target][-13:]
    return steps


def _visible_themes(steps: list[_Step]) -> dict[Theme, int]:
    found: dict[Theme, int] = {}
    for index, step in enumerate(steps):
        for theme in _themes_of_step(step, steps[index + 1 :]):
            found.setdefault(theme, index)
    return found


def _themes_of_step(step: _Step, later: list[_Step]) -> Iterator[Theme]:
    card, onto, uncovered = step.moved[0], step.onto, step.uncovered
    if _links(uncovered, card):
        yield Theme.SPLIT_RUN
    elif uncovered and any(each.onto == uncovered for each in later):
        yield Theme.DIG
    empties = not uncovered and not step.table.columns[step.move.source].down
    if empties and any(each.move.target == step.move.source for each in later):
        yield Theme.MAKE_SPACE
    if onto is None:
        if any(card in each.moved for each in later):
            yield Theme.BORROW_COLUMN
    elif _links(onto, card):
        carried_together = any(card in each.moved and onto in each.moved for each in later)
        if carried_together and len(step.table.mode.suits) > 1:
            yield Theme.SAME_SUIT
    elif any(_links(place, card) for place in [uncovered, *map(_last, step.piles)]) or any(
        each.moved[0] == card and _links(each.onto, card) and each.onto != uncovered for each in later
    ):
        yield Theme.OFF_SUIT


def _own_suit_is_as_good(steps: list[_Step], index: int, goal: Goal) -> bool:
    """Returns whether par could still be made if this step's cards went onto their own suit."""
    start, step, moves_left = steps[0].table, steps[index], len(steps) - index - 1
    return any(
        is_within_reach(start, after(step.table, step.move._replace(target=target)), goal, moves_left)
        for target, pile in enumerate(step.piles)
        if target != step.move.source and _links(_last(pile), step.moved[0])
    )


def _step_where_order_matters(steps: list[_Step], goal: Goal) -> int | None:
    """Returns the first step at which a later move of the solution could be played, and would spoil it."""
    for index, step in enumerate(steps):
        later = {(each.moved[0], each.onto) for each in steps[index + 1 :]}
        moves_left = len(steps) + SPARE_MOVES - index - 1
        for move in legal_moves(step.table):
            early = step._replace(move=move)
            is_early = (early.moved[0], early.onto) in later and early.moved[0] != step.moved[0]
            if is_early and not is_within_reach(steps[0].table, after(step.table, move), goal, moves_left):
                return index
    return None

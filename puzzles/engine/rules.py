"""The rules of a puzzle. They are the game's, except that nothing is dealt and no card turns up.

A puzzle's table is a `Position` with no stock, in which every face-down card is a `BACK`.
"""

from collections.abc import Iterator
from enum import StrEnum

from games.engine import Action, Column, Move, Position, Refusal, RefusalCode
from games.engine.words import gettext as _

BACK = "??"
SPARE_MOVES = 2
"""How many moves the limit allows beyond par."""


class Goal(StrEnum):
    WIN = "win"
    COMPLETE_RUN = "complete_run"
    EMPTY_COLUMN = "empty_column"
    TURN_CARD = "turn_card"


def table_of(position: Position) -> Position:
    """Returns a game's position as a puzzle's table, without its stock or the faces of hidden cards."""
    columns = tuple(Column((BACK,) * len(down), up) for down, up in position.columns)
    return position._replace(columns=columns, stock=())


def is_blocked(column: Column) -> bool:
    """Returns whether the column ends in a face-down card that has been uncovered."""
    return column.up == (BACK,)


def empty_columns(table: Position) -> int:
    return sum(not column.up for column in table.columns)


def is_reached(goal: Goal, start: Position, table: Position) -> bool:
    match goal:
        case Goal.WIN:
            return table.won
        case Goal.COMPLETE_RUN:
            return len(table.runs) > len(start.runs)
        case Goal.EMPTY_COLUMN:
            return empty_columns(table) > empty_columns(start)
        case Goal.TURN_CARD:
            return any(map(is_blocked, table.columns))


def after(table: Position, action: Action) -> Position:
    """Returns the table after a move, or raises a `Refusal`."""
    if not isinstance(action, Move):
        raise Refusal(RefusalCode.MALFORMED, _("A puzzle is solved with moves alone."))
    touched = (column for index, column in enumerate(table.columns) if index in action[:2])
    if any(map(is_blocked, touched)):
        raise Refusal(
            RefusalCode.NOT_A_RUN, _("In a puzzle, a face-down card stays face down, and nothing goes on it.")
        )
    return table.after(action)


def legal_moves(table: Position) -> Iterator[Move]:
    blocked = {index for index, column in enumerate(table.columns) if is_blocked(column)}
    columns = tuple(Column((), ()) if is_blocked(column) else column for column in table.columns)
    for move in table._replace(columns=columns).legal():
        if isinstance(move, Move) and move.target not in blocked:
            yield move

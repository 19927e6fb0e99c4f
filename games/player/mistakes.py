"""Names a mistake, by comparing the line that was played with a better plan from the same table."""

from collections.abc import Iterator
from enum import StrEnum

from games.engine import Command, Move
from games.engine.cards import LINKS, RANK
from games.player.plans import Plan
from games.player.table import SeenTable


class Mistake(StrEnum):
    MISSED_WIN = "missed_win"
    DEALT_EARLY = "dealt_early"
    MISSED_RUN = "missed_run"
    FILLED_COLUMN = "filled_column"
    MISSED_COLUMN = "missed_column"
    OFF_SUIT = "off_suit"
    TURNED_EARLY = "turned_early"
    WRONG_CARD = "wrong_card"
    WRONG_FILLER = "wrong_filler"
    OTHER = "other"
    GAVE_UP = "gave_up"
    OUT_OF_TIME = "out_of_time"


def name_mistake(played: Plan, better: Plan) -> Mistake:
    return next(_fitting_names(played, better), Mistake.OTHER)


def _fitting_names(played: Plan, better: Plan) -> Iterator[Mistake]:
    """Yields each name that fits, the most telling first."""
    start, got, could = played.table, played.arranged(), better.arranged()
    turned, should_turn = _turned(start, got), _turned(start, could)
    if could.won:
        yield Mistake.MISSED_WIN
    if len(could.runs) > len(got.runs):
        yield Mistake.MISSED_RUN
    if played.actions == (Command.DEAL,) or (played.deals and should_turn):
        yield Mistake.DEALT_EARLY
    if could.empty_columns > got.empty_columns:
        yield Mistake.FILLED_COLUMN if _fillers(played) else Mistake.MISSED_COLUMN
    if could.links > got.links and _passes_over_own_suit(played):
        yield Mistake.OFF_SUIT
    if turned and should_turn and turned != should_turn:
        yield Mistake.WRONG_CARD
    if turned and turned == should_turn and len(better.actions) > len(played.actions):
        yield Mistake.TURNED_EARLY
    if played.deals and could.links > got.links:
        yield Mistake.DEALT_EARLY
    if start.empty_columns and played.deals and better.deals and _fillers(played) != _fillers(better):
        yield Mistake.WRONG_FILLER


def _turned(before: SeenTable, after: SeenTable) -> set[int]:
    return {column for column, down in enumerate(after.down) if down < before.down[column]}


def _moves(plan: Plan) -> Iterator[tuple[SeenTable, Move]]:
    """Yields each move of a plan, with the table that it is made on."""
    return (
        (table, move)
        for table, move in zip(plan.tables(), plan.actions, strict=False)
        if isinstance(move, Move)
    )


def _fillers(plan: Plan) -> set[str]:
    """Returns the cards that a plan puts into an empty column and leaves there."""
    end = plan.arranged()
    put = {
        move.target: table.up[move.source][-move.size]
        for table, move in _moves(plan)
        if not table.up[move.target]
    }
    return {card for column, card in put.items() if end.up[column][:1] == (card,)}


def _passes_over_own_suit(plan: Plan) -> bool:
    """Returns whether a move builds off suit while its card or its target could join their own suit."""
    for table, move in _moves(plan):
        card, ends = table.up[move.source][-move.size], [pile[-1] for pile in table.up if pile]
        onto = table.up[move.target][-1:]
        if onto and (*onto, card) not in LINKS:
            rivals = [each for each in table.movable_cards() if RANK[each] == RANK[card]]
            if any((end, card) in LINKS for end in ends) or any((*onto, each) in LINKS for each in rivals):
                return True
    return False

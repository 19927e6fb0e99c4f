"""The cards that a player has been shown in one game, which they still know after an undo hides them."""

from games.engine import Card, Command
from games.player.draws import Draw
from games.player.levels import Effort
from games.player.plans import Plan
from games.player.searcher import searcher
from games.player.table import BACK, SeenTable


class Memory:
    def __init__(self) -> None:
        self._turned: dict[tuple[int, int], Card] = {}
        """By column, and by how many cards lie beneath."""
        self._dealt: dict[int, tuple[Card, ...]] = {}
        """By the size of the stock before the deal."""

    def note(self, plan: Plan, table: SeenTable) -> None:
        """Learns from the table that a plan led to."""
        before = plan.table
        for column, down in enumerate(table.down):
            if down < before.down[column]:
                self._turned[column, down] = table.up[column][0]
        if table.stock < before.stock and table.runs == before.runs:
            self._dealt[before.stock] = tuple(pile[-1] for pile in table.up[: before.stock])

    def informed(self, plan: Plan, effort: Effort) -> Plan:
        """The plan with its chance given the cards that it shows, if those are all known."""
        deal = plan.actions[-1] is Command.DEAL
        table = plan.tables()[-2 if deal else -1]
        dealt = self._dealt.get(table.stock, ()) if deal else ()
        turning = [column for column, pile in enumerate(table.up) if pile == (BACK,)]
        beneath = tuple(self._turned.get((column, down), BACK) for column, down in enumerate(table.down))
        if deal:
            known = bool(dealt) and not _could_turn_a_card(table, dealt)
        else:
            known = bool(turning) and all(beneath[column] != BACK for column in turning)
        if not known:
            return plan
        return plan._replace(chance=searcher.chances(table, deal, [Draw(dealt, beneath)], effort)[0])


def _could_turn_a_card(table: SeenTable, dealt: tuple[Card, ...]) -> bool:
    """Whether an ace might complete a run that is all that covers a face-down card."""
    columns = zip(table.down, table.up, dealt, strict=False)
    return any(down and len(up) % 13 == 12 and card[0] == "A" for down, up, card in columns)

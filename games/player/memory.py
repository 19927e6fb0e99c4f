"""The cards that a player has been shown in one game, which they still know after an undo hides them."""

from games.engine import Card
from games.player.draws import Draw
from games.player.levels import Effort
from games.player.plans import Plan
from games.player.searches import Searches
from games.player.table import BACK, SeenTable


class Memory:
    def __init__(self, searches: Searches) -> None:
        self._searches = searches
        self._turned: dict[tuple[int, int], Card] = {}
        """By column, and by how many cards lie beneath."""
        self._dealt: dict[int, tuple[Card, ...]] = {}
        """By the size of the stock before the deal."""

    def __len__(self) -> int:
        return len(self._turned) + len(self._dealt)

    def note(self, plan: Plan, table: SeenTable) -> None:
        """Learns from the table that a plan led to."""
        before = plan.table
        for column, down in enumerate(table.down):
            if down < before.down[column]:
                self._turned[column, down] = table.up[column][0]
        if table.stock < before.stock and table.runs == before.runs:
            self._dealt[before.stock] = tuple(pile[-1] for pile in table.up[: before.stock])

    def informed(self, plan: Plan, effort: Effort) -> Plan:
        """Returns the plan with a better estimate of its chance, if the cards that it shows are known."""
        table, deals, turning = ending = self._searches.ending(plan.table, plan.actions)
        dealt = self._dealt.get(table.stock, ()) if deals else ()
        beneath = [BACK] * table.mode.width
        for column in turning:
            beneath[column] = self._turned.get((column, table.down[column]), BACK)
        if deals:
            known = bool(dealt) and not _could_turn_a_card(table, dealt)
        else:
            known = bool(turning) and all(beneath[column] != BACK for column in turning)
        if not known:
            return plan
        return plan._replace(chance=self._searches.chance(ending, Draw(dealt, tuple(beneath)), effort))


def _could_turn_a_card(table: SeenTable, dealt: tuple[Card, ...]) -> bool:
    """Returns whether a dealt ace might complete the only run that covers a face-down card."""
    columns = zip(table.down, table.up, dealt, strict=False)
    return any(down and len(up) % 13 == 12 and card[0] == "A" for down, up, card in columns)

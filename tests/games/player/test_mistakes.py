import pytest

from games.engine import parse_action
from games.player.mistakes import name_mistake
from games.player.plans import Plan
from games.player.table import SeenTable
from tests.positions import composed

FULL = ["AS / 9S", "AS / 8S", "AS / 9H", "KS 5H", "KS 4H", "KS JH", "KS JH"]
SUIT = ["KS QS JS TS 9S 8S 7S", "2H 6S 5S 4S 3S 2S AS", "AH / 6H"]


@pytest.mark.parametrize(
    ("piles", "played", "better", "name"),
    [
        (FULL, "deal", "2-1", "dealt_early"),
        (FULL, "2-3", "2-1", "off_suit"),
        (FULL, "2-1", "5-4 2-1", "turned_early"),
        ([*FULL[:6], "AS / TH"], "7-6", "2-1", "wrong_card"),
        (FULL[:6], "2-7", "2-1", "filled_column"),
        ([*FULL[:6], "TH"], "2-1", "7-6 2-1", "missed_column"),
        (["KS 2H", *FULL[3:], "KS 7H"], "1-7 deal", "2-7 deal", "wrong_filler"),
        (SUIT, "3-1", "2-1x6", "missed_run"),
    ],
)
def test_a_mistake_is_named_by_what_the_better_plan_does_differently(piles, played, better, name):
    table = SeenTable.of(composed("spiderette-2", *piles, stock="2S 3S 4S"))
    plans = [Plan(table, tuple(map(parse_action, line.split())), 0) for line in (played, better)]
    assert name_mistake(*plans) == name

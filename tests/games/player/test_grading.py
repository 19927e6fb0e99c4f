import random

import pytest

from games.difficulty import Difficulty
from games.engine import MODES, position_from_json, shuffled
from games.player.grading import Grade, grade, win_rate
from tests.known_answers import VERDICTS
from tests.positions import composed


def test_a_lost_position_is_never_won():
    lost = [position_from_json(case["position"]) for case in VERDICTS if case["verdict"] == "lost"]
    assert {win_rate(position, range(2)) for position in lost} == {0}
    assert grade(lost[0]) == Grade(0, Difficulty.HARD)


@pytest.mark.parametrize("mode", MODES)
def test_a_position_one_move_from_the_end_is_easy(mode):
    runs = "S" * (MODES[mode].runs_to_win - 1)
    position = composed(mode, "KS QS JS TS 9S 8S 7S", "6S 5S 4S 3S 2S AS", runs=runs)
    assert grade(position) == Grade(1, Difficulty.EASY)


def test_a_grade_is_repeatable_and_foretells_fresh_tries():
    rng = random.Random(4)
    grades = {deal: grade(deal) for deal in (shuffled(MODES["spiderette-1"], rng) for _ in range(8))}
    hardest, easiest = min(grades, key=grades.get), max(grades, key=grades.get)
    assert grade(hardest) == grades[hardest]
    assert win_rate(hardest, range(100, 120)) + 0.3 < win_rate(easiest, range(100, 120))

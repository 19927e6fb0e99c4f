import random
from statistics import fmean

import pytest

from games.difficulty import FAIR_WIN_RATE, Difficulty
from games.engine import MODES, position_from_json, shuffled
from games.player.grading import GRADERS, Grade, grade, try_deal, win_rate
from games.player.playing import ComputerPlayer, play_out
from games.player.searches import RememberedSearches, Searches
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


@pytest.mark.parametrize("mode", ["spiderette-2", "spiderette-4", "spider-2"])
def test_remembering_searches_changes_no_try(mode):
    deal, seeds = shuffled(MODES[mode], random.Random(7)), range(3)
    level, shared = GRADERS[mode], RememberedSearches()
    games = [play_out(deal, ComputerPlayer(level, seed, level.undos)) for seed in seeds]
    remembering = [play_out(deal, ComputerPlayer(level, seed, level.undos, shared)) for seed in seeds]
    assert [steps for _, steps in remembering] == [steps for _, steps in games]
    assert list(try_deal(deal, seeds, shared)) == [play.position.won for play, _ in games]


def test_stopping_early_gives_the_grade_of_all_the_tries():
    rng = random.Random(5)
    for deal in (shuffled(MODES["spiderette-1"], rng) for _ in range(10)):
        rate, early = fmean(try_deal(deal, range(20), Searches())), grade(deal)
        assert early.difficulty == ("easy" if rate >= 0.8 else "medium" if rate >= 0.5 else "hard")
        assert (early.win_rate >= FAIR_WIN_RATE) == (rate >= FAIR_WIN_RATE)

from itertools import accumulate

import pytest

from games.engine import Play, position_from_json
from games.engine.replay import replay_report
from tests.known_answers import RULES, VERDICTS, winnable


@pytest.mark.parametrize("case", RULES, ids=lambda case: case["name"])
def test_replay_gives_the_known_answer(case):
    assert replay_report(position_from_json(case["position"]), case["actions"]) == case["expect"]


def test_every_known_winning_line_wins():
    wins = [case for case in VERDICTS if case["verdict"] == "winnable"]
    outcomes = [Play.begin(position_from_json(c["position"])).after_all(c["line"]).status for c in wins]
    assert outcomes == ["won"] * 24


def test_undo_and_the_trail_pass_back_through_every_position_of_a_long_game():
    position, line = winnable("spiderette-4")
    plays = list(
        accumulate(
            ([action] for action in line[:-1]),
            Play.after_all,
            initial=Play.begin(position_from_json(position)),
        )
    )
    expected = [play.position for play in reversed(plays[:-1])]
    undone = list(accumulate([["undo"]] * len(expected), Play.after_all, initial=plays[-1]))
    assert list(plays[-1].trail()) == expected == [play.position for play in undone[1:]]

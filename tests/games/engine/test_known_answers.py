import pytest

from games.engine import Play, position_from_json
from games.engine.replay import replay_report
from tests.known_answers import RULES, VERDICTS


@pytest.mark.parametrize("case", RULES, ids=lambda case: case["name"])
def test_replay_gives_the_known_answer(case):
    assert replay_report(position_from_json(case["position"]), case["actions"]) == case["expect"]


def test_every_known_winning_line_wins():
    wins = [case for case in VERDICTS if case["verdict"] == "winnable"]
    outcomes = [Play.begin(position_from_json(c["position"])).after_all(c["line"]).status for c in wins]
    assert outcomes == ["won"] * 24

import pytest

from games.engine import Command, Play, Refusal, Rules, Status
from tests.positions import composed

# 1-2 shows nothing, 3-2 turns a card, and the deal shows seven.
START = composed(
    "spiderette-2", "KS 5S", "6S", "2H / 5H", "KH", "KH", "9S", "9H", stock="AS AS AH AH 2S 2S 2H"
)


def refusal(play, action):
    with pytest.raises(Refusal) as caught:
        play.after_all([action])
    return caught.value.code


@pytest.mark.parametrize(
    ("actions", "clean"),
    [
        ("1-2 undo", True),
        ("1-2 restart", True),
        ("3-2 deal", True),
        ("deal 1-5 undo", True),
        ("3-2 undo", False),
        ("deal undo", False),
        ("1-2 deal restart", False),
        ("3-2 undo 3-2", False),
        ("3-2 undo 1-2 undo", False),
        ("hint", False),
    ],
)
def test_only_a_hint_or_taking_back_a_new_card_spoils_a_clean_game(actions, clean):
    assert Play.begin(START).after_all(actions.split()).clean is clean


@pytest.mark.parametrize("reveal", ["3-2", "deal"])
@pytest.mark.parametrize("take_back", ["undo", "restart"])
def test_clean_play_refuses_to_take_back_a_new_card(reveal, take_back):
    play = Play.begin(START, Rules(clean_play=True)).after_all([reveal])
    assert refusal(play, take_back) == "clean_play"


def test_clean_play_lets_a_slip_be_undone_but_no_more():
    play = Play.begin(START, Rules(clean_play=True)).after_all(["deal", "1-5", "undo"])
    assert play.position == START.after(Command.DEAL)
    assert refusal(play, "undo") == "clean_play"


def test_a_hint_costs_ten_points_and_no_move_and_cannot_be_undone():
    play = Play.begin(START).after_all(["hint", "hint"])
    assert (play.score, play.moves, play.position) == (480, 0, START)
    assert refusal(play, "undo") == "nothing_to_undo"
    assert play.after_all(["1-2", "restart"]).score == 478


def test_the_score_stops_at_zero():
    assert Play.begin(START).after_all(["hint"] * 51).score == 0


def test_hints_can_be_switched_off():
    assert refusal(Play.begin(START, Rules(hints=False)), "hint") == "hints_off"


@pytest.mark.parametrize("action", ["1-2", "deal", "undo", "restart", "hint", "resign", "nonsense", None])
def test_a_finished_game_refuses_everything_as_over(action):
    play = Play.begin(START).after_all(["1-2", "resign"])
    assert play.status is Status.RESIGNED
    assert play.legal() == []
    assert refusal(play, action) == "game_over"

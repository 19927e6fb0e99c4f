import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine import MODES, Command, Move, Play, shuffled
from games.hints import hint, lookahead
from games.hints.table import after, seen
from tests.positions import composed, plays, quick, with_unseen_shuffled

STOCK = "AH AH AD"


def followed(play):
    """The hints from here to the end, and the game then. No position may come twice."""
    hints, been = [], {play.position}
    while action := hint(play):
        play = play.after(action)
        assert play.position not in been
        been.add(play.position)
        hints.append(str(action))
    return hints, play


@quick(60)
@given(plays(), st.randoms(use_true_random=False))
def test_swapping_unseen_cards_never_changes_a_hint(play, rng):
    rng = random.Random(rng.random())
    twin = Play.begin(with_unseen_shuffled(play.position, rng))
    assert hint(twin) == hint(Play.begin(play.position))


@quick(60)
@given(plays())
def test_a_hint_is_legal_and_foresees_the_table(play):
    action = hint(play)
    assert action is None or action in play.legal()
    if isinstance(action, Move) and play.position.after(action).unseen == play.position.unseen:
        assert after(seen(play.position), action) == seen(play.position.after(action))


@pytest.mark.parametrize("positions", [1, 40, 200])
@quick(15)
@given(play=plays())
def test_following_hints_never_loops_even_when_the_search_keeps_changing_its_mind(positions, play):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(lookahead, "POSITIONS", positions)
        _, end = followed(play)
    assert Command.DEAL not in end.legal()


def test_following_hints_wins_one_suit_deals():
    rng = random.Random(7)
    ends = [followed(Play.begin(shuffled(MODES["spiderette-1"], rng)))[1] for _ in range(4)]
    assert sum(end.position.won for end in ends) >= 2


def test_a_run_is_split_to_fill_the_gaps_before_a_deal():
    position = composed("spiderette-1", "KS QS JS TS 9S 8S 7S", stock="AS 2S 3S")
    hints, _ = followed(Play.begin(position))
    assert hints.index("deal") == 6


def test_a_run_is_not_completed_when_that_would_strand_the_stock():
    long = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"
    position = composed("spiderette-1", long, "AS", "KS", "KS", "9S", "7S", "7S", stock="AS 2S 3S")
    assert "deal" in followed(Play.begin(position))[0]


def test_a_hint_looks_past_a_move_that_gains_nothing_by_itself():
    # The 5 must step across to the other 6 before the 6 under it can move and turn a card.
    position = composed("spiderette-4", "2C / 6H 5S", "KD 6D", "KC 7C", "KH", "KS", "AS", "AC", stock=STOCK)
    assert followed(Play.begin(position))[0][:2] == ["1-2", "1-3"]


def test_the_same_suit_is_preferred():
    position = composed("spiderette-4", "2C / 5S", "6D", "6S", "KH", "KS", "AS", "AC", stock=STOCK)
    assert hint(Play.begin(position)) == Move(0, 2)


def test_a_slip_is_put_right_although_it_returns_to_an_earlier_table():
    position = composed("spiderette-4", "6S 5S", "6D", "KC", "KH", "KS", "AS", "AC", stock=STOCK)
    assert followed(Play.begin(position).after_all(["1-2"]))[0][:2] == ["2-1", "deal"]


def test_a_move_that_was_tried_and_moved_back_is_still_hinted():
    position = composed("spiderette-4", "6D 5S", "6S", "KC", "KH", "KS", "AS", "AC", stock=STOCK)
    assert hint(Play.begin(position).after_all(["1-2", "2-1"])) == Move(0, 1)


def test_there_is_no_hint_when_moves_only_shuffle_cards_about():
    play = Play.begin(composed("spiderette-4", "2C / 6H 5S", "3C / 6D", "KC", "KH", "KS", "AS", "AC"))
    assert play.legal() == [Move(0, 1)]
    assert hint(play) is None


def test_there_is_no_hint_once_the_game_is_over():
    play = Play.begin(shuffled(MODES["spider-1"], random.Random(1)))
    assert hint(play.after(Command.RESIGN)) is None

import json
import pickle
from collections import Counter

from hypothesis import given

from games.engine import RANKS, Command, Play, Refusal, parse_action, position_from_json, position_to_json
from tests.positions import every_action, plays, quick


@quick(60)
@given(plays())
def test_cards_are_conserved(play):
    for position in (play.position, *play.trail()):
        gone = [rank + suit for suit in position.runs for rank in RANKS]
        assert Counter(position.cards() + gone) == Counter(position.mode.deck)


@quick(60)
@given(plays())
def test_undo_restores_the_position_exactly(play):
    for action in play.legal():
        ahead = play.after(action)
        if not ahead.finished:
            back = ahead.after(Command.UNDO)
            assert back.position == play.position
            assert list(back.trail()) == list(play.trail())
            assert (back.moves, back.progress) == (play.moves + 2, ahead.progress)


@quick(40)
@given(plays())
def test_restart_is_every_undo_at_the_price_of_one_move(play):
    if play.finished or play.earlier is None:
        return
    undone = play.after_all(["undo"] * len(list(play.trail())))
    assert play.after(Command.RESTART) == undone._replace(moves=play.moves + 1)
    assert undone.position == play.start


@quick(60)
@given(plays())
def test_notation_round_trips(play):
    position = play.position
    read = position_from_json(json.loads(json.dumps(position_to_json(position))))
    assert read._replace(runs=sorted(read.runs)) == position._replace(runs=sorted(position.runs))
    for action in (*position.legal(), *Command):
        assert parse_action(str(action)) == action


@quick(40)
@given(plays())
def test_the_legal_list_is_exactly_what_is_accepted(play):
    accepted = []
    for action in every_action(play.position.mode):
        try:
            play.after(action)
        except Refusal:
            continue
        accepted.append(action)
    assert Counter(accepted) == Counter(play.legal())


@quick(60)
@given(plays())
def test_progress_is_the_best_so_far_and_100_only_at_a_win(play):
    assert play.progress >= max(position.progress for position in (play.position, *play.trail()))
    assert (play.progress == 100) == play.position.won


@quick(10)
@given(plays())
def test_a_position_survives_the_trip_to_another_process(play):
    assert Play.begin(pickle.loads(pickle.dumps(play.position))) == Play.begin(play.position)

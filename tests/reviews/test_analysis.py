import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine import Command, Move, Play, position_from_json
from games.solver.solving import Solution, Verdict, solve
from reviews import bisection
from reviews.analysis import AssistAnalysis
from reviews.notes import Notes
from tests.known_answers import winnable
from tests.positions import quick
from tests.reviews.scenes import COIN_TOSS, TRAP, analysis, tree


def finished(work):
    while work.advance():
        pass
    return work.result(done=True)


def review(start, actions):
    return finished(analysis(tree(start, actions)))


def marks(findings):
    return "".join(verdict[0] for verdict in findings.timeline)


def test_the_losing_move_is_named_with_a_line_that_wins_instead():
    actions = ["3-7", "hint", "4-1", "6-4", "resign"]
    findings = review(TRAP, actions)
    [moment] = findings.moments
    assert marks(findings) == "wwwlll"
    assert (moment.seq, moment.played, moment.lost_by, moment.undone) == (2, "4-1", 3, False)
    assert Play.begin(TRAP).after_all(actions[:2] + moment.line).position.won


def test_a_slip_that_was_undone_is_not_what_lost_the_game():
    findings = review(TRAP, ["4-1", "3-7", "undo", "undo", "3-7", "4-1", "6-4", "resign"])
    assert marks(findings) == "wlllwwlll"
    assert [(moment.lost_by, moment.undone) for moment in findings.moments] == [(6, False), (1, True)]


def test_a_repeated_slip_is_told_once_and_a_restart_is_followed():
    findings = review(TRAP, ["4-1", "restart", "4-1", "resign"])
    assert marks(findings) == "wlwll"
    assert [(moment.lost_by, moment.undone) for moment in findings.moments] == [(3, False)]


def test_a_game_given_up_too_soon_gets_a_line_from_where_it_stopped():
    [moment] = review(TRAP, ["3-7", "resign"]).moments
    assert (moment.seq, moment.played, moment.lost_by) == (1, None, None)
    assert Play.begin(TRAP).after_all(["3-7", *moment.line]).position.won


def test_a_straight_win_needs_no_search():
    position, line = winnable("spiderette-4")
    work = analysis(tree(position_from_json(position), line))
    assert set(marks(finished(work))) == {"w"}
    assert not work.notes.probes


def test_a_position_that_was_never_winnable_blames_no_move():
    findings = review(TRAP.after(Move(3, 0)), ["3-7", "resign"])
    assert (marks(findings), findings.moments) == ("lll", [])


@pytest.mark.parametrize(
    ("blind_to", "timeline", "lost_by"), [((1, 2), "wuull", 3), ((1, 2, 3), "wuuuu", None)]
)
def test_where_the_solver_cannot_tell_a_range_is_given(monkeypatch, blind_to, timeline, lost_by):
    # None of these moves can be reversed, so each table needs a verdict of its own.
    game = tree(TRAP, ["4-1", "3-7", "6-4", "resign"])
    hard = [game.positions[seq] for seq in blind_to]
    monkeypatch.setattr(
        bisection,
        "solve",
        lambda at, time: Solution(Verdict.UNKNOWN, None, 0) if at in hard else solve(at, time),
    )
    findings = finished(analysis(game))
    [moment] = findings.moments
    assert (marks(findings), moment.seq, moment.lost_by, moment.blind) == (timeline, 0, lost_by, None)


@quick(8)
@given(st.integers(0, 2**32))
def test_every_mark_agrees_with_solving_that_table_alone(seed):
    rng, play, actions = random.Random(seed), Play.begin(TRAP), []
    while len(actions) < 15:
        back = [Command.UNDO, Command.UNDO, Command.RESTART] if play.undos else []
        action = rng.choice(back if rng.random() < play.undos / 4 else play.legal() or back)
        play = play.after(action)
        actions.append(str(action))
    game = tree(TRAP, actions)
    findings = finished(analysis(game))
    verdicts = {position: solve(position, 5).verdict for position in set(game.positions)}
    assert findings.timeline == [verdicts[position] for position in game.positions]
    for moment in findings.moments:
        assert Play.begin(game.positions[moment.seq]).after_all(moment.line).position.won


@pytest.mark.parametrize(("start", "move", "blind"), [(COIN_TOSS, "1-3", True), (TRAP, "4-1", False)])
def test_a_losing_move_is_either_a_mistake_or_bad_luck_and_never_both(start, move, blind):
    findings = review(start, [move, "resign"])
    assert findings.moments[0].blind is blind
    assert (move in [each.played for each in findings.coaching.decisions]) is not blind


@pytest.mark.parametrize(
    ("actions", "verdict", "undos"),
    [
        ("3-7", "winnable", 0),
        ("3-7 4-1 6-4", "lost", 2),
        ("4-1 undo 3-7 4-1 6-4 undo hint", "lost", 1),
    ],
)
def test_the_way_back_counts_only_moves_that_still_stand(actions, verdict, undos):
    advice = finished(AssistAnalysis(tree(TRAP, actions.split()), Notes(), look_back=True))
    assert (advice.verdict, advice.undos, advice.exact) == (verdict, undos, True)

import random

import pytest

from games.engine import MODES, Move, Play, position_from_json, shuffled
from games.models import Game
from games.play.endings import resign, seal_until
from games.player.advice import advise
from games.player.levels import LEVELS
from games.player.playing import ComputerPlayer, play_out
from games.player.table import SeenTable
from reviews import leases, queries
from reviews.coaching import Coach
from reviews.habits import habits_of
from reviews.models import Review
from reviews.notes import Notes
from tests import factories
from tests.known_answers import winnable
from tests.positions import composed
from tests.races.scenes import game_of, racing
from tests.reviews.scenes import TRAP, played, tree


def coached(start, actions, times=None):
    coach = Coach(tree(start, actions), times or range(0, 1000 * len(actions) + 1, 1000), Notes())
    while coach.advance():
        pass
    return coach.result()


def work():
    while leases.work_on(Review):
        pass


def fresh(seed):
    return shuffled(MODES["spiderette-2"], random.Random(seed))


def test_a_visible_blunder_costs_the_whole_chance_and_gets_the_winning_plan():
    coaching = coached(TRAP, ["3-7", "hint", "4-1", "6-4", "resign"])
    [decision] = coaching.decisions
    assert (decision.seq, decision.played, decision.cost, decision.purpose.code) == (2, "4-1", 1, "win")
    assert Play.begin(TRAP).after_all(["3-7", *decision.plan]).position.won
    assert [(each.chance, each.cost) for each in coaching.chances[2:4]] == [(1, None), (0, 1)]
    assert (coaching.accuracy, coaching.luck, coaching.waste) == (0, 0, [])
    assert (decision.before, decision.mistake, coaching.mistakes) == (1, "missed_win", ["missed_win"])


def test_a_slip_that_was_undone_before_any_new_card_costs_nothing():
    assert coached(TRAP, ["4-1", "undo", "3-7", "resign"]).mistakes == ["gave_up"]


def test_a_game_with_no_move_has_a_chance_and_no_accuracy():
    coaching = coached(fresh(1), ["resign"])
    assert 0 < coaching.chances[0].chance < 1
    assert (coaching.accuracy, coaching.luck, coaching.cost) == (None, 0, coaching.chances[0].chance)


@pytest.mark.parametrize(("level", "undos"), [(1, 0), (2, 15), (4, 60)])
def test_the_start_luck_and_decisions_add_up_to_the_result(level, undos):
    end, steps = play_out(fresh(level), ComputerPlayer(LEVELS[level], 1, undos))
    coaching = coached(fresh(level), [str(step.action) for step in steps])
    start = coaching.chances[0].chance
    assert start + coaching.luck - coaching.cost == pytest.approx(int(end.position.won), abs=1e-6)
    assert coaching.chances[-1].chance == end.position.won


def test_following_hints_is_never_faulted_and_a_novice_is():
    play, actions = Play.begin(fresh(1)), []
    while not play.finished and (plan := advise([SeenTable.of(play.position)])):
        actions += map(str, plan.actions)
        play = play.after_all(map(str, plan.actions))
    hinted = coached(fresh(1), actions)
    assert (hinted.accuracy, hinted.decisions, hinted.cost) == (100, [], 0)

    actions = [str(step.action) for step in play_out(fresh(1), ComputerPlayer(LEVELS[1], seed=1))[1]]
    novice = coached(fresh(1), actions)
    assert novice.accuracy < 95
    assert novice.decisions[0].cost == max(each.cost or 0 for each in novice.chances)
    for decision in novice.decisions:
        before = Play.begin(fresh(1)).after_all(actions[: decision.seq])
        assert decision.played == actions[decision.seq]
        assert before.after_all(decision.plan).position.unseen < before.position.unseen


def test_exchanging_cards_that_were_never_shown_changes_nothing():
    deal = fresh(2)
    actions = [str(step.action) for step in play_out(deal, ComputerPlayer(LEVELS[1], seed=1))[1]]
    actions = actions[: actions.index("deal") + 1]
    twin = deal._replace(stock=deal.stock[:7] + deal.stock[:6:-1])
    assert twin != deal
    assert coached(twin, actions) == coached(deal, actions)


def test_a_second_try_from_a_table_is_not_judged_by_the_table_alone():
    deal = fresh(3)
    best = [str(action) for action in advise([SeenTable.of(deal)]).actions]
    assert coached(deal, ["deal"]).cost > 0
    assert coached(deal, [*best, "restart", "deal"]).cost == 0


def test_a_mistake_that_is_taken_back_and_made_again_still_costs():
    once, twice = (coached(fresh(3), actions) for actions in (["deal"], ["deal", "undo", "deal"]))
    assert twice.cost == once.cost > 0
    assert [(each.seq, each.undone) for each in twice.decisions] == [(2, False)]


def test_resigning_after_a_look_at_the_hidden_cards_is_not_called_giving_up():
    assert "gave_up" in coached(fresh(1), ["resign"]).mistakes
    assert "gave_up" not in coached(fresh(1), ["deal", "undo", "resign"]).mistakes


def test_habits_count_each_mistake_once_a_game_and_keep_sealed_games_from_others(db):
    player = factories.account()
    games = [played(TRAP, [move, "resign"], player) for move in ("4-1", "4-1", "3-7", "3-7")]
    Game.objects.update(known_deal=False)
    Game.objects.filter(pk=games[3].pk).update(assisted=True)
    Review.objects.bulk_create(Review(game=game, seq=2) for game in games)
    work()
    seal_until(games[2].deal, factories.ahead(hours=1))
    assert habits_of(player, with_sealed=True) == (3, [0, 0], [("missed_win", 2), ("gave_up", 1)])
    assert habits_of(player, with_sealed=False).mistakes == [("missed_win", 2)]


def test_a_win_shows_undos_pauses_and_a_long_finish():
    start = composed("spiderette-1", "KS QS JS TS 9S 8S 7S", "6S 5S 4S 3S 2S AS", runs="SSS")
    actions = ["2-3", "hint", "undo", "2-3x6", "3-4x6", "4-1x6"]
    coaching = coached(start, actions, [0, 1000, 3000, 4000, 5000, 65_000, 66_000])
    assert [(each.kind, each.seq, each.until, each.moves, each.ms) for each in coaching.waste] == [
        ("pause", 4, 5, 0, 59_000),
        ("undone", 0, 3, 2, 4000),
        ("finish", 0, 6, 2, 2000),
    ]
    assert (coaching.wasted_moves, coaching.wasted_ms) == (4, 65_000)


def test_a_move_there_and_back_is_a_detour():
    position, line = winnable("spiderette-1")
    start = position_from_json(position)
    seq, there, back = next(
        (seq, move, back)
        for seq, position in enumerate(tree(start, line).positions)
        for move in position.legal()
        if isinstance(move, Move)
        and (back := Move(move.target, move.source, move.size)) in position.after(move).legal()
        and position.after(move).after(back) == position
    )
    coaching = coached(start, [*line[:seq], str(there), str(back), *line[seq:]])
    assert coaching.wasted_moves == coached(start, line).wasted_moves + 2
    assert any(each.kind == "detour" and each.seq <= seq < each.until for each in coaching.waste)


def test_a_review_from_before_coaching_is_read_as_it_was_and_made_again_on_request(api):
    game = played(TRAP, ["4-1", "resign"])
    Review.objects.create(game=game, seq=2, due_at=None, result={"progress": 100, "timeline": ["lost"] * 3})
    path = f"/api/v1/games/{game.pk}/review/"
    assert [api().get(path).json()[name] for name in ("status", "coaching")] == ["done", None]
    api(game.player).post(path)
    work()
    assert api(game.player).post(path).json()["coaching"]["decisions"][0]["played"] == "4-1"
    assert not leases.work_on(Review)


def test_only_those_who_raced_see_the_best_side_by_side(api, monkeypatch):
    monkeypatch.setattr(queries, "MOST_COMPARED", 3)
    ann, bob, cat, dan = (factories.account(name) for name in ("ann", "bob", "cat", "dan"))
    room = racing(ann, bob, cat, dan)
    for player, moves in ((ann, 1), (bob, 2), (cat, 20)):
        resign(factories.play(game_of(room, player), room.deal.line[:moves]))
    path = f"/api/v1/games/{game_of(room, bob).pk}/review/rivals/"
    assert api(ann).get(path).json()["code"] == "sealed"
    factories.win(game_of(room, dan))

    assert api(factories.account()).post(path).json()["results"] == []
    assert not Review.objects.exists()
    assert [each["review"] for each in api(ann).post(path).json()["results"]] == ["waiting"] * 3
    work()
    rivals = api(ann).get(path).json()["results"]
    assert (rivals[0]["player"], {each["player"] for each in rivals}) == ("dan", {"ann", "bob", "dan"})
    assert [each["coaching"]["chances"][-1]["chance"] for each in rivals] == [1, 0, 0]

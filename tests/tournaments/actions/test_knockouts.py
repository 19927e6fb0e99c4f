"""Who goes on in a knockout, and who wins it."""

import pytest

from games.deals.pool import pool
from infra.problems import Problem
from tests import factories as make
from tests.tournaments import scenes
from tests.tournaments.scenes import frame, give_up, players, seen, table, win
from tournaments.actions import entering, organising
from tournaments.queries import trophies_of
from workflows.banning import ban
from workflows.merging import merge_guest
from workflows.voiding import set_voided

NAMES = ("ann", "bob", "cy", "dee", "eve", "fay")


def knockout(clock, field, rounds=3):
    cup = scenes.begun(*field, format="knockout", rounds=rounds)
    clock.wait_for_cards(cup)
    return cup


def finish_in_order(cup, field):
    for place, player in enumerate(field, 1):
        win(cup, player, ms_each=place)


def parts(cup, field):
    scenes.standings(cup)
    return [seen(cup, player).part for player in field]


def order(cup):
    return [row.player for row in scenes.standings(cup)]


def test_a_tie_across_the_cut_stays_in(clock):
    everyone = ann, bob, cy, dee = players(*NAMES[:4])
    cup = knockout(clock, everyone)
    with pytest.raises(Problem, match="after it has started"):
        entering.join(cup.pk, make.account())
    for player, pace in zip(everyone, (10, 20, 20, 30), strict=True):
        win(cup, player, pace)
    assert parts(cup, everyone) == ["in", "in", "in", "out"]

    clock.wait_for_cards(cup)
    assert seen(cup, dee).game is None
    finish_in_order(cup, (cy, bob, ann))
    clock.wait_for_cards(cup)
    win(cup, bob)
    give_up(cup, cy)
    assert [row[:2] for row in table(cup)] == [(1, "bob"), (2, "cy"), (3, "ann"), (4, "dee")]
    assert [row.reached for row in scenes.standings(cup)] == [3, 3, 2, 1]
    scenes.assert_sound()


def test_it_ends_once_one_player_is_left_and_the_runner_up_gets_a_trophy(clock):
    ann, bob = players("ann", "bob")
    cup = knockout(clock, (ann, bob))
    win(cup, ann)
    give_up(cup, bob)
    assert (seen(cup).phase, pool().count()) == ("finished", 2)
    assert [[trophy.rank for trophy in trophies_of(player)] for player in (ann, bob)] == [[1], [2]]


def test_a_leader_who_leaves_in_the_break_is_placed_behind_the_last_player_in_who_wins_at_once(clock):
    everyone = players(*NAMES[:4])
    cup = knockout(clock, everyone)
    finish_in_order(cup, everyone)
    entering.leave(cup.pk, everyone[0])
    assert (seen(cup).phase, order(cup)) == ("finished", ["bob", "ann", "cy", "dee"])
    scenes.assert_sound()


def test_a_player_who_wins_a_round_and_leaves_during_it_takes_no_place_above_the_cut(clock):
    everyone = ann, *others = players(*NAMES[:5])
    cup = knockout(clock, everyone)
    win(cup, ann, ms_each=0)
    entering.leave(cup.pk, ann)
    assert order(cup)[-1] == "ann"
    finish_in_order(cup, others)
    assert parts(cup, everyone) == ["withdrawn", "in", "in", "in", "out"]
    board = frame(cup).board
    assert (board.cut, board.leaders[-1].player, board.leaders[-1].withdrawn) == (3, "ann", True)
    assert order(cup) == ["bob", "cy", "dee", "eve", "ann"]
    scenes.assert_sound()


def test_the_last_player_wins_without_a_move_but_gets_no_trophy(clock):
    ann, bob = players("ann", "bob")
    cup = knockout(clock, (ann, bob))
    win(cup, ann)
    entering.leave(cup.pk, ann)
    entering.leave(cup.pk, bob)
    assert [(step.rank, step.standings[0].player) for step in frame(cup).podium] == [(1, "bob"), (2, "ann")]
    assert [len(trophies_of(player)) for player in (ann, bob)] == [1, 0]


def test_the_last_player_wins_when_the_only_other_is_removed(clock):
    ann, bob = players("ann", "bob")
    cup = knockout(clock, (ann, bob))
    give_up(cup, bob)
    organising.set_removed(cup.pk, cup.organiser, "ann", True)
    assert (seen(cup).phase, order(cup)) == ("finished", ["bob"])


@pytest.mark.parametrize(
    "act",
    [
        lambda cup, player: organising.set_removed(cup.pk, cup.organiser, player.username, True),
        lambda cup, player: organising.set_result_voided(cup.pk, cup.organiser, player.username, 1, True),
        lambda cup, player: set_voided(scenes.game_of(cup, player), True),
        lambda cup, player: ban(player),
    ],
    ids=["removal", "void", "moderator's void", "ban"],
)
@pytest.mark.parametrize(("target", "going_on"), [(4, ["ann", "bob", "cy"]), (0, ["bob", "cy"])])
def test_an_announced_cut_stands_for_everyone_else(clock, act, target, going_on):
    everyone = players(*NAMES[:5])
    cup = knockout(clock, everyone)
    finish_in_order(cup, everyone)
    act(cup, everyone[target])
    clock.wait_for_cards(cup)
    assert [player.username for player in everyone if seen(cup, player).game] == going_on
    scenes.assert_sound()


def test_a_result_restored_in_the_break_goes_on_and_puts_nobody_out(clock):
    everyone = ann, *others = players(*NAMES[:4])
    cup = knockout(clock, everyone)
    win(cup, ann, ms_each=0)
    organising.set_result_voided(cup.pk, cup.organiser, "ann", 1, True)
    finish_in_order(cup, others)
    assert parts(cup, everyone) == ["out", "in", "in", "out"]
    organising.set_result_voided(cup.pk, cup.organiser, "ann", 1, False)
    assert parts(cup, everyone) == ["in", "in", "in", "out"]


def test_a_player_who_made_no_move_is_out_unless_nobody_moved(clock):
    everyone = players(*NAMES)
    cup = knockout(clock, everyone)
    clock.wait(minutes=10)
    assert parts(cup, everyone) == ["in"] * 6
    clock.wait_for_cards(cup)
    finish_in_order(cup, everyone[:2])
    clock.wait(minutes=10)
    assert parts(cup, everyone) == ["in", "in", "out", "out", "out", "out"]


def test_logging_in_does_not_undo_a_guests_leaving(clock):
    guest, (ann, bob, cy) = make.guest(), players(*NAMES[:3])
    cup = knockout(clock, (guest, ann, bob, cy))
    finish_in_order(cup, (guest, ann, bob))
    give_up(cup, cy, after=0)
    entering.leave(cup.pk, guest)
    assert order(cup)[0] == "ann"
    merge_guest(guest, cy)
    assert order(cup) == ["ann", "cy", "bob"]
    scenes.assert_sound()


def test_the_final_is_announced_from_the_size_of_the_field(clock):
    everyone = players(*NAMES[:4])
    cup = scenes.upcoming(format="knockout", rounds=4)
    announced = []
    for player in everyone:
        entering.join(cup.pk, player)
        announced.append(seen(cup).last_round)
    assert announced == [4, 1, 2, 2]
    organising.start(cup.pk, cup.organiser)
    clock.wait_for_cards(cup)
    assert seen(cup).last_round == 2
    for player, pace in zip(everyone, (1, 2, 2, 3), strict=True):
        win(cup, player, pace)
    assert (seen(cup).phase, seen(cup).last_round) == ("break", 3)


def test_a_large_field_is_sent_the_rows_at_its_cut(clock):
    field = [make.account() for _ in range(28)]
    cup = knockout(clock, field)
    for pace, player in enumerate(field, 1):
        game = scenes.game_of(cup, player)
        make.play(game, [*game.deal.line[:4], "resign"], ms_each=pace)
    board = frame(cup).board
    assert (board.places, board.cut, [row.rank for row in board.at_cut]) == (14, 14, [12, 13, 14, 15, 16, 17])

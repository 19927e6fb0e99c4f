"""Knockouts that were played under the rules of release 1.1 keep their results."""

from importlib import import_module

from django.apps import apps

from tests.tournaments import scenes
from tests.tournaments.scenes import give_up, players, seen, win
from tournaments.models import Entrant, Round, Tournament

migration = import_module("tournaments.migrations.0005_record_past_cuts")


def migrate():
    Round.objects.update(cut_key=None)
    migration.record_cuts(apps, None)
    migration.record_leavers(apps, None)


def first_round_then_the_leader_leaves(clock, field, movers):
    """Leaves the database as release 1.1 did: it noted that the leader had left, but not when."""
    cup = scenes.begun(*field, format="knockout", rounds=3)
    clock.wait_for_cards(cup)
    for pace, player in enumerate(field[:movers], 1):
        win(cup, player, pace)
    for player in field[movers:]:
        give_up(cup, player, after=0)
    Entrant.objects.filter(player=field[0]).update(withdrawn=True)
    return cup


def places(cup):
    return [(row.rank, row.player, row.out) for row in scenes.standings(cup)]


def test_a_finished_knockout_keeps_the_winner_who_left_and_the_absent_who_went_on(clock):
    cup = first_round_then_the_leader_leaves(clock, players("ann", "bob", "cy"), movers=1)
    Entrant.objects.update(out=False)
    Tournament.objects.update(ended_at=Round.objects.get().ended_at, next_round_at=None)
    migrate()
    assert places(cup) == [(1, "ann", False), (2, "bob", False), (2, "cy", False)]
    scenes.assert_sound()


def test_a_knockout_under_way_keeps_its_cut_and_puts_out_the_player_who_left(clock):
    cup = first_round_then_the_leader_leaves(clock, players("ann", "bob", "cy", "dee", "eve"), movers=5)
    migrate()
    assert places(cup) == [
        (1, "bob", False),
        (2, "cy", False),
        (3, "ann", True),
        (4, "dee", True),
        (5, "eve", True),
    ]
    assert seen(cup).phase == "break"
    scenes.assert_sound()

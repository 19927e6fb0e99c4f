import pytest

from games.deals.pool import pool
from games.models import Game
from infra.problems import Problem
from tests import factories as make
from tests.tournaments import scenes
from tests.tournaments.scenes import players, seen, table
from tournaments.actions import entering


def attempt(cup, player, number=1):
    return entering.attempt_round(cup.pk, player, number)


def test_each_player_starts_each_round_once_on_their_own_clock(clock):
    ann, bob = players("ann", "bob")
    cup = scenes.begun(ann, bob, format="open")
    assert (seen(cup).phase, pool().count()) == ("playing", 2)
    slow = make.win(attempt(cup, ann, 2), 20)
    assert attempt(cup, ann, 2) == slow
    assert (seen(cup, ann).round, seen(cup, ann).game, seen(cup, bob).game) == (2, slow.pk, None)
    assert table(cup) == [(1, "ann", 40), (2, "bob", 0)]

    clock.wait(days=3)
    quick = attempt(cup, bob, 2)
    assert (quick.deal, (quick.deadline - quick.starts_at).seconds) == (slow.deal, 600)
    make.play(quick, quick.deal.line[:5], 10)
    assert table(cup) == [(1, "ann", 40), (2, "bob", 0)]
    make.play(quick, quick.deal.line[5:], 10)
    assert table(cup) == [(1, "bob", 100), (2, "ann", 40)]
    assert Game.objects.get(pk=slow.pk).sealed

    clock.wait(days=4)
    assert seen(cup).phase == "finished"
    assert not Game.objects.get(pk=slow.pk).sealed
    with pytest.raises(Problem, match="is over"):
        attempt(cup, ann, 1)
    scenes.assert_sound()


def test_an_attempt_in_the_last_minute_ends_with_the_tournament(clock):
    ann, bob = players("ann", "bob")
    cup = scenes.begun(ann, bob, format="open", closes_at=make.ahead(hours=1))
    clock.wait(minutes=59)
    make.play(game := attempt(cup, ann), game.deal.line[:2], 10)
    assert game.deadline == cup.closes_at
    clock.wait(minutes=1)
    assert table(cup) == [(1, "ann", 10), (2, "bob", 0)]
    scenes.assert_sound()


@pytest.mark.parametrize(
    ("scene", "format", "joined", "number", "code"),
    [
        (scenes.upcoming, "open", True, 1, "not_started"),
        (scenes.begun, "open", False, 1, "not_entered"),
        (scenes.begun, "open", True, 3, "not_found"),
        (scenes.begun, "open", True, 0, "not_found"),
        (scenes.upcoming, "live", True, 1, "not_open"),
    ],
)
def test_an_attempt_is_refused_with_its_cause(clock, scene, format, joined, number, code):
    ann = make.account()
    cup = scene(*[ann] * joined, format=format)
    with pytest.raises(Problem) as refusal:
        attempt(cup, ann, number)
    assert (refusal.value.code, pool().count()) == (code, 2)

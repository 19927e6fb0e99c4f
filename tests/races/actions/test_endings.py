import re
from datetime import timedelta

import pytest

from games.models import Game
from games.play.endings import resign
from infra import clock
from races.actions.overdue import advance_and_view_all
from races.jobs import advance_races_in_play
from races.models import Race, RatingChange
from races.replays import replay_of
from tests import factories
from tests.factories import account
from tests.races.scenes import age, finished, game_of, lobby, racing, refusal, seen, table
from workflows.voiding import set_voided

pytestmark = pytest.mark.django_db


def go(race, player, steps, ms_each=10):
    game = game_of(race, player)
    return factories.play(game, game.deal.line[:steps], ms_each)


def test_the_first_win_leaves_the_others_three_minutes_and_keeps_the_deal_sealed():
    ann, bob, cat = account(), account(), account()
    race = racing(ann, bob, cat)
    won = go(race, ann, None)
    go(race, bob, None, ms_each=20)
    closes = won.ended_at + timedelta(minutes=3)
    assert game_of(race, cat).deadline == game_of(race, cat).deal.sealed_until == closes
    assert game_of(race, ann).sealed
    assert refusal(replay_of, race.pk) == "sealed"
    assert table(race, "game") == [(None,)] * 3

    age(race, minutes=4)
    assert table(race, "rank", "status") == [(1, "won"), (2, "won"), (3, "expired")]
    assert not game_of(race, ann).sealed
    assert [log.entries[-1].action for log in replay_of(race.pk).logs][2] == "expire"


def test_a_late_win_does_not_extend_the_time_limit():
    ann, bob = account(), account()
    race = racing(ann, bob, time_limit=60)
    go(race, ann, None)
    assert game_of(race, bob).deadline == race.deadline


def test_a_race_that_nobody_wins_is_placed_by_progress_and_then_by_who_got_there_first():
    players = [account(name) for name in ("slow", "behind", "quick", "twin")]
    race = racing(*players)
    for player, steps, ms_each in zip(players, (20, 4, 20, 20), (30, 10, 10, 10), strict=True):
        go(race, player, steps, ms_each)
    resign(game_of(race, players[2]))
    assert seen(race).phase == "racing"
    age(race, minutes=15)
    assert table(race, "rank", "player") == [(1, "quick"), (1, "twin"), (3, "slow"), (4, "behind")]
    assert seen(race).phase == "finished"


def test_the_worker_ends_a_race_that_everybody_abandons():
    race = age(racing(account(), account(), rated=True), minutes=16)
    advance_races_in_play()
    assert Race.objects.get().ended_at == race.deadline
    assert list(race.seats.values_list("rank", "tally", "game__status")) == [(1, 0, "expired")] * 2
    assert not RatingChange.objects.exists()


def test_wins_in_the_same_millisecond_are_ordered_by_moves():
    ann, bob = account("ann"), account("bob")
    race = racing(ann, bob)
    line = race.deal.line
    factories.play(game_of(race, ann), [line[0], "undo"], ms_each=0)
    go(race, ann, None)
    go(race, bob, None)
    (first, time), (second, same_time) = table(race, "player", "elapsed_ms")
    assert (first, second, time) == ("bob", "ann", same_time)


def test_a_race_that_ends_early_unseals_its_deal_at_once():
    race = finished(account(), account())
    assert race.deal.sealed_until == race.ended_at <= clock.now()
    assert Game.objects.unsealed().count() == 2


def test_a_voided_game_is_placed_last():
    cheat, bob = account("cheat"), account("bob")
    race = finished(cheat, bob)
    set_voided(game_of(race, cheat), True)
    assert table(race, "player", "tally", "voided") == [("bob", 1, False), ("cheat", 0, True)]
    assert bob.seats.get().rank == 1


@pytest.mark.parametrize(("first", "queries"), [(racing, 2), (lobby, 3)])
def test_any_number_of_rooms_is_read_with_a_few_queries(django_assert_num_queries, first, queries):
    races = [make(account(), account()) for make in (first, first, racing, finished)]
    with django_assert_num_queries(queries):
        assert len(advance_and_view_all([race.pk for race in races])) == 4


def test_a_frame_names_only_its_viewers_game():
    ann, bob = account(), account()
    race = racing(ann, bob)
    room = advance_and_view_all([race.pk])[race.pk]
    ids = "|".join(game_of(race, player).pk for player in (ann, bob))
    assert re.findall(ids, room.frame_for(bob.pk).decode()) == [game_of(race, bob).pk]
    assert re.findall(ids, room.frame_for(None).decode()) == []

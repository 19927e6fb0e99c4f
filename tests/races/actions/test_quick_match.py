import pytest

from races.actions import lobbies
from races.actions.quick_match import queue, seek
from races.jobs import advance_races_in_play
from races.models import Race, Rating
from tests import factories
from tests.factories import account, guest
from tests.races.scenes import MODE, age, seen, table

pytestmark = pytest.mark.usefixtures("still_clock")


def rated(points):
    player = account()
    Rating.objects.create(player=player, mode=MODE, mu=points, sigma=100, races=20)
    return player


def test_a_quick_match_starts_shortly_after_there_are_two_with_nobody_watching():
    factories.stock()
    race = age(seek(guest(), MODE), minutes=1)
    assert (seen(race).phase, seen(race).countdown_in_ms) == ("lobby", None)
    assert seek(guest(), MODE) == race
    advance_races_in_play()
    assert Race.objects.get().starts_at is None
    age(race, seconds=5)
    advance_races_in_play()
    assert Race.objects.get().starts_at is not None


def test_a_full_quick_match_starts_at_once_and_the_ninth_waits_for_the_next():
    factories.stock()
    races = [seek(guest(), MODE) for _ in range(9)]
    assert [seen(race).phase for race in races] == ["countdown"] * 8 + ["lobby"]


def test_seeking_again_keeps_one_seat_and_another_mode_moves_it():
    ann = guest()
    assert seek(ann, MODE) == seek(ann, MODE)
    seek(ann, "spider-1")
    assert list(ann.seats.values_list("race__mode", flat=True)) == ["spider-1"]
    assert queue().count() == 1


def test_the_closest_rating_is_preferred():
    low, high = seek(rated(1400), MODE), seek(rated(1700), MODE)
    assert low != high
    assert seek(rated(1580), MODE) == high


def test_distant_ratings_meet_after_a_wait_and_both_ids_lead_to_one_race():
    strong = rated(2100)
    first, second = seek(rated(1200), MODE), seek(strong, MODE)
    assert seen(age(first, seconds=10)).id != seen(second).id
    age(first, seconds=10)
    assert seen(second, strong).id == seen(first).id == queue().get().pk
    assert (len(seen(second).standings), seen(second, strong).you) == (2, 2)
    lobbies.leave(second.pk, strong)
    assert len(seen(first).standings) == 1


def test_a_cancelled_seat_stops_the_start():
    factories.stock()
    ann = guest()
    race = seek(ann, MODE)
    seek(guest(), MODE)
    lobbies.leave(race.pk, ann)
    assert seen(age(race, seconds=10)).phase == "lobby"


def test_a_program_that_stopped_asking_is_not_matched():
    age(seek(guest(), MODE), minutes=6)
    bob = account("bob")
    assert table(seek(bob, MODE), "player") == [("bob",)]


def test_a_quick_match_waits_for_a_deal_and_says_so():
    race = seek(account(), MODE)
    seek(account(), MODE)
    waiting = seen(age(race, seconds=30))
    assert (waiting.phase, waiting.rated, waiting.waiting_for_deal) == ("lobby", True, True)
    factories.stock()
    assert (seen(race).phase, seen(race).waiting_for_deal) == ("countdown", False)

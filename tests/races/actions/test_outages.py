"""Nobody loses a place in a lobby because the site was down."""

from datetime import timedelta

import pytest
from django.db.models import F

from accounts.actions import revoke_token
from games.models import Uptime
from games.play import quiet
from races.actions.quick_match import queue, seek
from races.actions.rematches import rematch
from races.jobs import advance_races_in_play, close_abandoned_lobbies
from races.models import Race, Seat
from races.realtime.presence import LEASE
from tests import factories
from tests.factories import account, ahead
from tests.processes import eventually
from tests.races.scenes import MODE, finished, lobby, seen, table


@pytest.fixture
def wait(still_clock, time_machine):
    """Lets seconds pass, with the worker running and the sockets of `here` open."""

    def wait(seconds, *, up=True, here=()):
        step = quiet.BEAT_SECONDS if up else seconds
        for _ in range(seconds // step):
            Seat.objects.filter(player__in=here).update(
                held_until=ahead(seconds=LEASE.seconds), present_until=ahead(seconds=LEASE.seconds)
            )
            time_machine.shift(timedelta(seconds=step))
            if up:
                quiet.record_uptime(lobbies_open=True)
            advance_races_in_play()
            close_abandoned_lobbies()

    return wait


@pytest.mark.parametrize("returns", [True, False])
def test_a_seeker_has_time_to_come_back(wait, returns):
    ann = account()
    seek(ann, MODE)
    wait(3, here=[ann])
    wait(600, up=False)
    wait(12)
    assert queue().exists()
    wait(6, here=[ann] if returns else [])
    assert queue().exists() is returns


def test_a_seeker_who_goes_while_the_site_is_up_is_not_waited_for(wait):
    ann = account()
    seek(ann, MODE)
    wait(3, here=[ann])
    wait(12)
    assert not queue().exists()


def test_a_quick_match_does_not_start_without_a_seeker_who_is_not_back_yet(wait):
    factories.stock()
    ann, bob = account(), account()
    race = seek(ann, MODE)
    wait(3, here=[ann])
    wait(60, up=False)
    assert seek(bob, MODE) == race
    wait(9, here=[bob])
    assert (seen(race).phase, seen(race).waiting_for_deal) == ("lobby", False)
    wait(3, here=[ann, bob])
    assert table(race, "status", "rated") == [("waiting", True)] * 2


def test_a_room_keeps_its_seats_and_its_host(wait):
    ann, bob = account("ann"), account("bob")
    race = lobby(ann, bob)
    wait(3, here=[ann, bob])
    wait(3600, up=False)
    wait(60, here=[bob])
    assert (seen(race).host, table(race, "player")) == ("ann", [("ann",), ("bob",)])
    wait(90, here=[bob])
    assert seen(race).host == "bob"


def test_a_request_for_a_rematch_stands(wait):
    ann, bob = account(), account()
    race = finished(ann, bob)
    factories.stock()
    following = rematch(race.pk, ann)
    wait(3, here=[ann])
    wait(600, up=False)
    rematch(race.pk, bob)
    wait(6, here=[bob])
    assert seen(following).phase == "lobby"
    wait(3, here=[ann, bob])
    assert seen(following).phase == "countdown"


def test_a_server_records_its_uptime_for_a_seeker_and_leaves_them_their_lease_as_it_stops(
    start_server, connect
):
    server, ann = start_server(), account()
    race = seek(ann, MODE)
    socket = connect(server, ann).socket(f"races/{race.pk}/")
    socket.until(lambda race: race["standings"][0]["connected"])
    eventually(Uptime.objects.first)
    server.stop()
    seat = Race.objects.get().seats.get()
    # A tab that closes is held for longer than it is present.
    assert seat.held_until == seat.present_until


def test_a_player_whose_token_is_revoked_keeps_no_lease(server, connect):
    ann = account()
    race = lobby(ann)
    socket = connect(server, ann).socket(f"races/{race.pk}/")
    socket.until(lambda race: race["standings"][0]["connected"])
    revoke_token(ann, ann.tokens.get().pk)
    eventually(lambda: race.seats.filter(held_until__gt=F("present_until")).exists())

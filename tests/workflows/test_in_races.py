"""Races stay coherent whatever becomes of their players."""

import pytest

from accounts.models import Player
from races.actions import lobbies
from races.models import Rating
from races.ratings.queries import rating_of
from tests import factories
from tests.factories import account, guest
from tests.races.scenes import MODE, age, finished, game_of, lobby, racing, refusal, seen, table
from workflows.banning import ban
from workflows.deleting import delete_account
from workflows.merging import merge_guest
from workflows.naming import sign_up

pytestmark = pytest.mark.django_db


def test_a_guest_who_logs_in_keeps_their_seats_and_their_room():
    visitor, ann, bob = guest(), account("ann"), account("bob")
    hosted, shared, running = lobby(visitor, bob), lobby(visitor, bob, ann), racing(visitor, bob)
    game = game_of(running, visitor)
    merge_guest(visitor, ann)
    assert not Player.objects.filter(pk=visitor.pk).exists()
    assert (seen(hosted).host, table(hosted, "player", "rating")) == ("ann", [("ann", 1500), ("bob", 1500)])
    assert (seen(shared).host, table(shared, "player")) == ("ann", [("bob",), ("ann",)])
    assert seen(running, ann).game == game.pk


def test_a_guest_who_logs_in_to_a_rivals_account_earns_it_nothing():
    visitor, ann, bob = guest(), account(), account()
    race = racing(visitor, ann, bob, rated=True)
    factories.win(game_of(race, visitor), ms_each=10)
    factories.win(game_of(race, bob), ms_each=20)
    merge_guest(visitor, ann)
    assert seen(age(race, minutes=4)).phase == "finished"
    assert (rating_of(ann, MODE).races, rating_of(ann, MODE).mu < 1500) == (1, True)


def test_logging_in_does_not_undo_a_removal():
    host, visitor, ann = account(), guest(), account()
    race = lobby(host, visitor)
    lobbies.remove(race.pk, host, visitor.username)
    merge_guest(visitor, ann)
    assert refusal(lobbies.join, race.pk, ann) == "removed"


def test_signing_up_in_mid_race_does_not_make_it_rated():
    visitor, bob = guest(), account()
    race = racing(visitor, bob, rated=True)
    sign_up("ann", "a long enough phrase", visitor=visitor, client="")
    factories.win(game_of(race, visitor), ms_each=10)
    assert table(age(race, minutes=4), "player", "rating_change")[0] == ("ann", None)
    assert not Rating.objects.exists()


@pytest.mark.parametrize(("make", "go"), [(account, ban), (account, delete_account), (guest, delete_account)])
def test_a_player_who_goes_leaves_lobbies_but_not_results(make, go):
    gone, bob = make(), account("bob")
    over, waiting = finished(gone, bob), lobby(gone, bob)
    go(gone)
    gone.refresh_from_db()
    assert table(over, "rank", "player") == [(1, gone.username), (2, "bob")]
    assert (seen(waiting).host, table(waiting, "player")) == ("bob", [("bob",)])

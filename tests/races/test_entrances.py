"""What a race says of the lobby that it leads to."""

import pytest

from races.actions import lobbies
from races.actions.rematches import rematch
from races.models import Seat
from tests import factories
from tests.factories import account, ago
from tests.races.scenes import finished, lobby, seen

pytestmark = pytest.mark.usefixtures("still_clock")


def test_only_a_removed_player_is_told_so_in_the_room_and_in_the_race_before_it():
    ann, bob = account("ann"), account("bob")
    race = finished(ann, bob)
    following = rematch(race.pk, ann)
    rematch(race.pk, bob)
    lobbies.remove(following.pk, ann, "bob")
    assert [seen(each, bob).removed for each in (race, following, lobby(ann))] == [True, True, False]
    assert [seen(following, viewer).removed for viewer in (ann, None)] == [False, False]


def test_a_finished_race_names_those_who_still_ask_for_its_rematch():
    ann, bob = account("ann"), account("bob")
    race = finished(ann, bob)
    following = rematch(race.pk, ann)
    assert (seen(race).rematch_asked_by, seen(race).rematch_begun) == (["ann"], False)
    Seat.objects.filter(race=following).update(held_until=ago(seconds=1))
    assert seen(race).rematch_asked_by == []
    rematch(race.pk, bob)
    factories.stock()
    lobbies.start(following.pk, ann)
    assert (seen(race).rematch_asked_by, seen(race).rematch_begun) == ([], True)


def test_a_closed_room_says_so_and_leads_on(client):
    ann = account()
    race = lobby(ann)
    lobbies.leave(race.pk, ann)
    page = client.get(race.get_absolute_url()).text
    assert "This room has closed" in page
    assert "Find another race" in page

"""Rooms that are for a club's members."""

import pytest

from races.actions.rematches import rematch
from races.models import Race
from tests import factories
from tests.clubs.scenes import club_of, people, read, send
from tests.daily.scenes import MODE
from tests.races import scenes
from workflows.clubs import delete_club, remove_member

pytestmark = pytest.mark.django_db


def test_a_clubs_page_lists_its_own_rooms_with_lobbies_first():
    ada, bob, cy = people("ada", "bob", "cy")
    club = club_of(ada, bob, cy)
    waiting = scenes.lobby(cy, club_id=club.pk)
    running = scenes.racing(ada, bob, club_id=club.pk)
    scenes.lobby(ada), scenes.finished(ada, bob, club_id=club.pk)
    assert read(club, "today/")["rooms"] == [
        {"id": waiting.pk, "mode": MODE, "begun": False, "players": ["cy"]},
        {"id": running.pk, "mode": MODE, "begun": True, "players": ["ada", "bob"]},
    ]


def test_a_clubs_room_cannot_be_made_public():
    club = club_of(ada := factories.account())
    assert send(ada, "races/", mode=MODE, club=club.pk, public=True).status_code == 400
    room = send(ada, "races/", mode=MODE, club=club.pk).json()
    assert "cannot be public" in send(ada, f"races/{room['id']}/", "patch", public=True).json()["message"]
    assert send(ada, f"races/{room['id']}/", "patch", club=None).json()["club"] == club.pk


def test_a_rematch_stays_in_the_club():
    ada, bob = people("ada", "bob")
    club = club_of(ada, bob)
    assert rematch(scenes.finished(ada, bob, club_id=club.pk).pk, bob).club == club


def test_removal_takes_a_seat_in_a_lobby_but_makes_nobody_resign():
    ada, bob = people("ada", "bob")
    club = club_of(ada, bob)
    running, waiting = scenes.racing(ada, bob, club_id=club.pk), scenes.lobby(bob, ada, club_id=club.pk)
    elsewhere = scenes.lobby(bob)
    remove_member(club.pk, ada, bob)
    assert (scenes.table(waiting, "player"), scenes.seen(waiting).host) == ([("ada",)], "ada")
    assert scenes.table(elsewhere, "player") == [("bob",)]
    assert factories.win(scenes.game_of(running, bob)).status == "won"


def test_deleting_a_club_closes_its_lobbies_and_opens_none_of_its_races(django_capture_on_commit_callbacks):
    ada, bob = people("ada", "bob")
    club = club_of(ada, bob)
    over = scenes.finished(ada, bob, club_id=club.pk)
    scenes.lobby(ada, club_id=club.pk)
    with django_capture_on_commit_callbacks(execute=True):
        delete_club(club.pk, ada)
    assert list(Race.objects.all()) == [over]
    assert send(factories.account(), f"races/{over.pk}/replay/", "get").status_code == 403

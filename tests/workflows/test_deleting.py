from datetime import timedelta

import pytest
import time_machine
from django.conf import settings
from django.contrib.sessions.models import Session

from accounts import actions
from accounts.entry.guests import STALE_AFTER
from accounts.models import Player
from games.models import Deal, Entry, Game
from games.play.practice import practise_position
from infra import clock
from tests.accounts.passwords import PASSWORD
from tests.factories import game, guest, win
from workflows.jobs import delete_expired_sessions, delete_stale_guests

pytestmark = pytest.mark.django_db


def later(time):
    return time_machine.travel(clock.now() + time)


def test_deletion_erases_the_person_and_keeps_what_others_were_ranked_against(api, visit, alice):
    practice, raced = win(game(alice)), game(alice, kind="race")
    own = practise_position(alice, practice.deal.start)
    browser, program = visit(alice), api(alice)
    assert program.delete("/api/v1/me/", {"password": PASSWORD}).status_code == 204

    assert list(Game.objects.all()) == [raced]
    assert not Entry.objects.exists()
    assert not Deal.objects.filter(pk=own.deal_id).exists()
    row = Player.objects.values().get()
    assert "alice" not in str(row)
    assert row["kind"] == "deleted"
    assert row["username"].startswith("Deleted-")
    assert [door.get("/api/v1/me/").status_code for door in (browser, program)] == [401, 401]
    assert (
        api().post("/api/v1/tokens/", {"username": row["username"], "password": PASSWORD}).status_code == 401
    )
    assert actions.available_handle("alice") == "alice"


def test_a_guest_can_delete_themselves_without_a_password(api):
    assert api(game(guest()).player).delete("/api/v1/me/").status_code == 204
    assert not Player.objects.exists()


def test_stale_guests_go_but_their_races_stay(api, visit, alice):
    game(guest())
    racer, regular = guest(), guest()
    raced = game(racer, kind="race")
    doors, returning = (visit(racer), api(racer)), api(regular)
    with later(STALE_AFTER / 2):
        returning.get("/api/v1/me/")
        assert not delete_stale_guests()
    with later(STALE_AFTER + timedelta(days=1)):
        assert delete_stale_guests()
        assert not delete_stale_guests()
        assert [door.get("/api/v1/me/").status_code for door in doors] == [401, 401]
    assert set(Player.objects.all()) == {alice, racer, regular}
    assert list(Game.objects.all()) == [raced]


def test_playing_renews_the_cookie_and_unused_sessions_are_deleted(visit, alice):
    regular, _ = visit(guest()), visit(alice)
    with later(timedelta(days=100)):
        assert settings.SESSION_COOKIE_NAME in regular.get("/api/v1/me/").cookies
        assert settings.SESSION_COOKIE_NAME not in regular.get("/api/v1/me/").cookies
    with later(timedelta(days=400)):
        assert delete_expired_sessions()
        assert regular.get("/api/v1/me/").status_code == 200
    assert Session.objects.count() == 1

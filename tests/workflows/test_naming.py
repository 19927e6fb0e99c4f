"""Setting a display name and changing a handle."""

import pytest
import time_machine

from accounts.models import Player
from races.ghosts.challenge_links import link_to
from tests import factories as make
from tests.accounts.passwords import PASSWORD
from tests.daily import scenes as daily
from tests.races import scenes as races
from workflows.deleting import delete_account
from workflows.naming import change_handle, rename, set_display_name

pytestmark = pytest.mark.django_db


def ask_for(program, handle, password=PASSWORD):
    return program.post("/api/v1/me/handle/", {"username": handle, "password": password})


def test_a_guest_sets_and_clears_a_display_name(api):
    program = api(make.guest())
    assert program.patch("/api/v1/me/", {"display_name": " Ada  L "}).json()["display_name"] == "Ada L"
    assert program.patch("/api/v1/me/", {"display_name": "Admin"}).json()["code"] == "bad_name"
    assert program.get("/api/v1/me/").json()["display_name"] == "Ada L"
    assert program.patch("/api/v1/me/", {"display_name": ""}).json()["display_name"] == ""


def test_a_newcomer_becomes_a_guest_by_a_good_name_and_keeps_it_on_signing_up(visit, quick_hashes):
    browser = visit()
    assert "could pass for" in browser.post("/accounts/name/", {"display_name": "Admin"}).text
    assert not Player.objects.exists()
    assert browser.post("/accounts/name/?next=/races/", {"display_name": "Ada L"}).url == "/races/"
    browser.post("/accounts/signup/", {"username": "ada", "password1": PASSWORD, "password2": PASSWORD})
    assert list(Player.objects.values_list("username", "display_name")) == [("ada", "Ada L")]


def test_a_room_shows_display_names_and_its_player_field_keeps_the_handle():
    ada, sam, twin = (make.account(name) for name in ("ada", "sam", "twin"))
    race = races.lobby(ada, sam, twin)
    for player, name in ((ada, "Ada Lovelace"), (sam, "Sam Lee"), (twin, "sam lée")):
        set_display_name(player, name)
    assert races.table(race, "player", "display_name") == [
        ("ada", "Ada Lovelace"),
        ("sam", "Sam Lee (sam)"),
        ("twin", "sam lée (twin)"),
    ]


def test_a_challenge_names_its_sender_by_display_name(visit):
    game = make.win(make.game(make.account("ada", display_name="Ada Lovelace")))
    assert "Ada Lovelace" in visit().get(f"/races/challenges/{link_to(game, game.player).pk}/").text


def test_public_boards_and_profiles_keep_the_handle(visit):
    daily.won(make.account("ada", display_name="Lady Lovelace"))
    for path in ("/leaderboards/", "/api/v1/leaderboards/daily/today/spiderette-1/", "/players/ada/"):
        text = visit().get(path).text
        assert ("ada" in text, "Lovelace" in text) == (True, False), path


def test_a_handle_changes_once_in_thirty_days(api, alice):
    program = api(alice)
    assert ask_for(program, "carol", "a guess").json()["code"] == "wrong_password"
    assert ask_for(program, "Bot-Carol").json()["code"] == "bad_name"
    assert ask_for(program, " alice ").json()["former_names"] == []
    me = ask_for(program, " carol ").json()
    assert (me["name"], me["former_names"]) == ("carol", ["alice"])
    with time_machine.travel(make.ahead(days=30, minutes=-1)):
        assert ask_for(program, "dora").json()["code"] == "too_soon"
    with time_machine.travel(make.ahead(days=30, minutes=1)):
        me = ask_for(program, "Alice").json()
    assert (me["name"], me["former_names"]) == ("Alice", ["carol"])


def test_a_guest_has_no_handle_to_change(api):
    assert ask_for(api(make.guest()), "carol").json()["code"] == "guest"


def test_the_page_changes_the_handle_and_then_says_when_it_can_again(visit, alice):
    browser = visit(alice)
    page = browser.post("/accounts/handle/", {"username": "carol", "password": PASSWORD}, follow=True)
    assert "Your handle is now carol" in page.text
    assert "You can change it again from" in browser.get("/accounts/handle/").text
    assert visit().post("/accounts/login/", {"login": "carol", "password": PASSWORD}).status_code == 302


def test_every_old_profile_address_leads_to_the_new(visit, alice):
    change_handle(alice, "carol")
    with time_machine.travel(make.ahead(days=31)):
        change_handle(alice, "Åse")
    for old in ("ALICE", "carol"):
        assert visit().get(f"/players/{old}/?mode=spider-1").url == "/players/%C3%85se/?mode=spider-1"
        assert visit().get(f"/api/v1/players/{old}/").json() == visit().get("/api/v1/players/Åse/").json()


def test_the_old_address_of_a_private_profile_does_not_tell_the_new(visit):
    change_handle(make.account("ada", profile_private=True), "carol")
    answer = visit().get("/players/ada/")
    assert (answer.status_code, "carol" in answer.text) == (403, False)


def test_an_old_handle_is_nobody_elses_until_the_account_is_deleted(api, alice):
    set_display_name(alice, "Alice Liddell")
    change_handle(alice, "carol")
    for wanted in ("alice", "A1ice"):
        answer = api().post("/api/v1/accounts/", {"username": wanted, "password": PASSWORD})
        assert answer.json()["code"] == "name_taken"
    delete_account(alice)
    assert Player.objects.get().display_name == ""
    assert api().post("/api/v1/accounts/", {"username": "alice", "password": PASSWORD}).status_code == 201


def test_the_operators_rename_leaves_no_trace_and_does_not_use_up_the_change(visit, api, alice):
    rename(alice, "carol")
    assert visit().get("/players/alice/").status_code == 404
    assert ask_for(api(alice), "dora").status_code == 200

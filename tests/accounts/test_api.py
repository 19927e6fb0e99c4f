import pytest

from accounts import actions
from accounts.models import Player, Token
from accounts.realtime import credentials
from games.models import Game
from tests.accounts.passwords import ANOTHER, PASSWORD
from tests.factories import account, game, guest
from workflows.banning import ban, unban

pytestmark = pytest.mark.django_db
ALICE = {"username": "alice", "password": PASSWORD}


def test_a_program_gets_a_token_and_no_cookie(api):
    for route, body in [("guests", {}), ("accounts", ALICE), ("tokens", ALICE)]:
        response = api().post(f"/api/v1/{route}/", body)
        assert (response.status_code, set(response.json()), response.cookies) == (201, {"token", "name"}, {})
        assert (
            api(token=response.json()["token"]).get("/api/v1/me/").json()["name"] == response.json()["name"]
        )


def test_only_a_page_of_ours_can_log_a_browser_in(visit):
    browser = visit(enforce_csrf_checks=True)
    assert browser.post("/api/v1/guests/", headers={"X-CSRFToken": "forged"}).status_code == 403
    csrf = browser.get("/accounts/login/").cookies["csrftoken"].value
    name = browser.post("/api/v1/guests/", headers={"X-CSRFToken": csrf}).json()["name"]
    assert browser.get("/api/v1/me/").json()["name"] == name
    headers = {"X-CSRFToken": browser.cookies["csrftoken"].value}
    browser.post("/api/v1/accounts/", ALICE, "application/json", headers=headers)
    assert browser.get("/api/v1/me/").json()["name"] == "alice"
    assert Player.objects.count() == 1


def test_a_guest_who_signs_up_keeps_games_and_token(api):
    played = game(guest())
    program = api(played.player)
    assert program.post("/api/v1/accounts/", ALICE).json()["name"] == "alice"
    assert program.get(f"/api/v1/games/{played.id}/").status_code == 200
    assert program.get("/api/v1/me/").json()["kind"] == "account"


def test_an_account_that_signs_up_again_is_left_as_it_was(api, alice):
    api(alice).post("/api/v1/accounts/", {"username": "bob", "password": ANOTHER})
    assert {player.username for player in Player.objects.all()} == {"alice", "bob"}


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        ({"username": "ALICE", "password": ANOTHER}, 409, "name_taken"),
        ({"username": "Guest-1", "password": ANOTHER}, 400, "bad_name"),
        ({"username": "bob", "password": "short"}, 400, "weak_password"),
        ({"username": "bob", "password": "password"}, 400, "weak_password"),
        ({"username": "bob", "password": ANOTHER, "email": "bob"}, 400, "malformed"),
        ({"username": "bob"}, 400, "malformed"),
        ({"username": ["bob"], "password": ANOTHER}, 400, "malformed"),
        ({"username": "b\x00b", "password": ANOTHER}, 400, "malformed"),
    ],
)
def test_a_refused_sign_up_leaves_the_guest_a_guest(api, alice, body, status, code):
    program = api(guest())
    response = program.post("/api/v1/accounts/", body)
    assert (response.status_code, response.json()["code"]) == (status, code)
    assert program.get("/api/v1/me/").json()["kind"] == "guest"


def test_a_guest_who_logs_in_brings_their_games(api, alice):
    played = game(guest())
    program = api(played.player)
    assert program.post("/api/v1/tokens/", ALICE | {"password": ANOTHER}).status_code == 401
    assert Game.objects.get().player != alice
    assert program.post("/api/v1/tokens/", ALICE | {"username": "ALICE"}).json()["name"] == "alice"
    assert Game.objects.get().player == alice
    assert Player.objects.count() == 1
    assert program.get("/api/v1/me/").status_code == 401


def test_a_token_is_shown_once_stored_hashed_and_revoked_only_by_its_owner(api, alice):
    owner = api(alice)
    made = owner.post("/api/v1/me/tokens/", {"name": "my bot"}).json()
    listed = owner.get("/api/v1/me/tokens/")
    assert [token["name"] for token in listed.json()["results"]] == ["my bot", "Test"]
    assert made["token"][4:] not in listed.text + str(list(Token.objects.values()))
    route = f"/api/v1/me/tokens/{made['id']}/"
    assert api(account()).delete(route).status_code == 404
    assert owner.delete("/api/v1/me/tokens/%00/").status_code == 404
    assert api(token=made["token"]).get("/api/v1/me/").status_code == 200
    assert owner.delete(route).status_code == 204
    assert api(token=made["token"]).get("/api/v1/me/").status_code == 401


def test_tokens_are_bounded_and_not_for_guests(api, alice, monkeypatch):
    monkeypatch.setattr(actions, "MOST_TOKENS", 1)
    assert api(alice).post("/api/v1/me/tokens/", {"name": "x"}).json()["code"] == "too_many_tokens"
    assert api(guest()).post("/api/v1/me/tokens/", {"name": "x"}).json()["code"] == "guest"


def test_settings_change_but_name_and_kind_do_not(api, alice):
    me = api(alice).patch("/api/v1/me/", {"profile_private": True, "name": "x", "kind": "bot"}).json()
    assert (me["name"], me["kind"], me["profile_private"]) == ("alice", "account", True)
    assert Player.objects.get().profile_private


def test_a_token_alone_cannot_take_over_or_delete_the_account(api, alice):
    program = api(alice)
    for response in (
        program.patch("/api/v1/me/", {"email": "thief@example.org"}),
        program.post("/api/v1/me/password/", {"password": ANOTHER, "new_password": ANOTHER}),
        program.delete("/api/v1/me/"),
    ):
        assert (response.status_code, response.json()["code"]) == (403, "wrong_password")
    changed = program.patch("/api/v1/me/", {"email": "New@example.org", "password": PASSWORD})
    assert changed.json()["email"] == "new@example.org"


def test_a_new_password_ends_other_browsers_but_not_this_one_or_tokens(api, visit, alice):
    here, elsewhere, program = visit(alice), visit(alice), api(alice)
    body = {"password": PASSWORD, "new_password": ANOTHER}
    assert here.post("/api/v1/me/password/", body, "application/json").status_code == 204
    assert [each.get("/api/v1/me/").status_code for each in (here, elsewhere, program)] == [200, 401, 200]
    assert api().post("/api/v1/tokens/", ALICE).status_code == 401
    assert api().post("/api/v1/tokens/", ALICE | {"password": ANOTHER}).status_code == 201


def test_a_ban_shuts_every_door_until_it_is_lifted(api, visit, alice):
    doors = visit(alice), api(alice)
    ban(alice)
    ban(alice)
    assert [door.get("/api/v1/me/").status_code for door in doors] == [401, 401]
    assert api().post("/api/v1/tokens/", ALICE).json()["code"] == "banned"
    unban(alice)
    assert [door.get("/api/v1/me/").status_code for door in doors] == [200, 200]


def test_open_sockets_are_rechecked_at_once_and_not_at_their_next_poll(api, visit, alice, monkeypatch):
    notified = []
    monkeypatch.setattr(credentials, "notify", lambda *args: notified.append(args))
    program = api(alice)
    endings = [
        lambda: visit(alice).post("/accounts/logout/"),
        lambda: api(alice).delete(f"/api/v1/me/tokens/{alice.tokens.latest('created_at').id}/"),
        lambda: api(guest()).post("/api/v1/tokens/", ALICE),
        lambda: program.post("/api/v1/me/password/", {"password": PASSWORD, "new_password": ANOTHER}),
        lambda: ban(account()),
        lambda: program.delete("/api/v1/me/", {"password": ANOTHER}),
    ]
    for count, ending in enumerate(endings, 1):
        ending()
        assert len(notified) == count

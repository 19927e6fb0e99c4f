"""A socket ends with the credential that opened it."""

from functools import cache

import httpx
import pytest
from django.conf import settings
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.utils import translation

from accounts.models import Player
from clubs.queries import members_only
from infra.problems import not_found
from infra.realtime.sockets import Close
from tests.accounts.passwords import ANOTHER, PASSWORD
from tests.clients import Table
from tests.clubs.scenes import club_of
from tests.factories import account, game, guest

CSRF = "x" * 32


@cache
def real_hash():
    return PBKDF2PasswordHasher().encode(PASSWORD, "salt" * 6)


@pytest.fixture
def alice(server):
    return Player.objects.create(username="alice", password=real_hash())


@pytest.fixture
def browser_of(server, visit, connect):
    """Gives a way to POST with a player's cookie, and a table that was opened with it."""

    def browser(player):
        session = visit(player).cookies[settings.SESSION_COOKIE_NAME].value
        headers = {
            "Cookie": f"{settings.SESSION_COOKIE_NAME}={session}; csrftoken={CSRF}",
            "X-CSRFToken": CSRF,
        }
        table = connect(server).socket(f"games/{game(player).id}/", Table, additional_headers=headers)
        assert table.receive()["type"] == "state"

        def post(path, **form):
            return httpx.post(server.url + path, data=form, headers=headers, timeout=30, trust_env=False)

        return post, table

    return browser


def test_logging_out_closes_that_browsers_sockets_only(alice, browser_of):
    (post, table), (_, elsewhere) = browser_of(alice), browser_of(alice)
    post("/accounts/logout/")
    assert table.close_code() == Close.RECONNECT
    assert elsewhere.act("deal")["seq"] == 1


def test_revoking_a_token_closes_its_sockets_only(server, connect, alice):
    revoked = connect(server, alice)
    token, kept = alice.tokens.get(), connect(server, alice)
    tables = [program.table(game(alice).id) for program in (revoked, kept)]
    kept.request("DELETE", f"me/tokens/{token.id}/")
    assert tables[0].close_code() == Close.UNAUTHENTICATED
    assert tables[1].act("deal")["seq"] == 1


def test_a_new_password_closes_browsers_sockets(server, connect, alice, browser_of):
    _, table = browser_of(alice)
    assert connect(server, alice).post("me/password/", password=PASSWORD, new_password=ANOTHER).is_success
    assert table.close_code() == Close.RECONNECT


def test_deletion_closes_every_socket(server, connect, alice, browser_of):
    post, in_browser = browser_of(alice)
    in_program = connect(server, alice).table(game(alice, kind="race").id)
    post("/accounts/delete/", password=PASSWORD)
    assert in_program.close_code() == Close.UNAUTHENTICATED
    assert in_browser.close_code() in (Close.RECONNECT, Close.NOT_FOUND)


def test_a_ban_closes_the_players_sockets(server, connect, browser_of):
    cheat = account()
    table = connect(server, cheat).table(game(cheat).id)
    post, _ = browser_of(Player.objects.create_superuser("admin"))
    post("/admin/accounts/player/", action="ban", _selected_action=cheat.pk)
    assert table.close_code() == Close.UNAUTHENTICATED


def test_a_game_goes_on_through_its_players_sign_up(server, connect):
    played = game(guest())
    program = connect(server, played.player)
    table = program.table(played.id)
    assert program.post("accounts/", username="bob", password=PASSWORD).is_success
    assert table.act("deal")["seq"] == 1


def test_every_refusal_is_in_its_own_sockets_language(server, connect, visit):
    owner, program, member = account(), account(), account(preferences={"language": "es"})
    club, german = club_of(owner, program, member), {"Accept-Language": "de"}
    cookie = f"{settings.SESSION_COOKIE_NAME}={visit(member).cookies[settings.SESSION_COOKIE_NAME].value}"
    bearer = connect(server, program).headers
    sockets = [
        connect(server).socket(f"clubs/{club.pk}/", additional_headers=german | credential)
        for credential in (bearer, {"Cookie": cookie})
    ]
    for socket, player in zip(sockets, (program, member), strict=True):
        socket.receive()
        connect(server, owner).post(f"clubs/{club.pk}/remove/", player=player.username)
    sockets.append(connect(server).socket("nowhere/", additional_headers=german))

    heard = [socket.until(lambda frame: frame["type"] == "refused")["message"] for socket in sockets]
    expected = []
    for language, problem in (
        ("de", members_only),
        ("es", members_only),
        ("de", lambda: not_found("socket")),
    ):
        with translation.override(language):
            expected.append(problem().message)
    assert heard == expected

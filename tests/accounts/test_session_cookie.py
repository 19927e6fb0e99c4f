"""The login cookie, on a host whose other ports have sites of their own."""

import runpy

import pytest
from django.conf import settings
from django.test import Client

from tests import factories
from tests.processes import ROOT

pytestmark = pytest.mark.django_db
ANOTHER_SITES = "x" * 32


def browser_with(**cookies):
    browser = Client()
    browser.cookies.load(cookies)
    return browser


def session_of(player):
    browser = Client()
    browser.force_login(player)
    return browser.session.session_key


def who(browser):
    return browser.get("/api/v1/me/").json().get("name")


def test_a_login_from_release_1_moves_to_the_new_cookie_and_outlives_the_other_site():
    key = session_of(guest := factories.guest())
    browser = browser_with(sessionid=key)
    [cookie] = [each for each in browser.get("/learn/").cookies.values() if each.key != "csrftoken"]
    assert (cookie.key, cookie.value) == (settings.SESSION_COOKIE_NAME, key)
    assert (cookie["httponly"], cookie["samesite"], cookie["max-age"]) == (
        True,
        "Lax",
        settings.SESSION_COOKIE_AGE,
    )
    browser.cookies["sessionid"] = ANOTHER_SITES
    assert who(browser) == guest.username


def test_a_program_may_go_on_sending_sessionid_until_it_logs_out():
    key = session_of(player := factories.account())
    assert [who(browser_with(sessionid=key)) for _ in range(2)] == [player.username] * 2
    browser_with(sessionid=key).post("/accounts/logout/")
    assert who(browser_with(sessionid=key)) is None


@pytest.mark.parametrize("theirs", [ANOTHER_SITES, "s%3Ashort.signed", "\0" * 32])
def test_another_sites_sessionid_is_neither_adopted_nor_touched(theirs):
    browser = browser_with(sessionid=theirs)
    assert list(browser.get("/learn/").cookies) == ["csrftoken"]
    joined = browser.post("/api/v1/guests/", headers={"X-CSRFToken": browser.cookies["csrftoken"].value})
    assert "sessionid" not in joined.cookies
    assert joined.cookies[settings.SESSION_COOKIE_NAME].value != theirs
    assert who(browser) == joined.json()["name"]


def test_a_socket_takes_either_cookie_and_prefers_the_sites_own(server, connect):
    game = factories.game()
    ours, rivals = session_of(game.player), session_of(factories.account())
    for cookie in (f"sessionid={ours}", f"{settings.SESSION_COOKIE_NAME}={ours}; sessionid={rivals}"):
        socket = connect(server).socket(f"games/{game.pk}/", additional_headers={"Cookie": cookie})
        assert socket.receive()["type"] == "state"


def test_two_of_these_sites_on_one_host_have_different_cookies(monkeypatch):
    def name_with(key):
        monkeypatch.setenv("SPIDERETTE_SECRET_KEY", key)
        return runpy.run_path(ROOT / "spiderette_site" / "settings.py")["SESSION_COOKIE_NAME"]

    assert name_with("one") == name_with("one") != name_with("two")

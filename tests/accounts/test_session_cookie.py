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


def test_a_browsers_first_request_after_the_upgrade_may_be_any_request():
    browser = browser_with(sessionid=session_of(guest := factories.guest()))
    browser.post("/api/v1/guests/", headers={"X-CSRFToken": "x"}, follow=True)
    assert who(browser) == guest.username


def test_the_old_cookie_alone_gets_no_answer_and_leads_to_no_other_site():
    key = session_of(factories.account())
    assert browser_with(sessionid=key).get("/api/v1/me/").status_code == 307
    assert browser_with(sessionid=key).get("/", PATH_INFO="//example.com/")["Location"] == "/%2Fexample.com/"


@pytest.mark.parametrize("theirs", [ANOTHER_SITES, "s%3Ashort.signed", "\0" * 32])
def test_another_sites_sessionid_is_neither_adopted_nor_touched(theirs):
    browser = browser_with(sessionid=theirs)
    assert list(browser.get("/learn/").cookies) == ["csrftoken"]
    joined = browser.post("/api/v1/guests/", headers={"X-CSRFToken": browser.cookies["csrftoken"].value})
    assert "sessionid" not in joined.cookies
    assert joined.cookies[settings.SESSION_COOKIE_NAME].value != theirs
    assert who(browser) == joined.json()["name"]


def test_two_of_these_sites_on_one_host_have_different_cookies(monkeypatch):
    def name_with(key):
        monkeypatch.setenv("SPIDERETTE_SECRET_KEY", key)
        return runpy.run_path(ROOT / "spiderette_site" / "settings.py")["SESSION_COOKIE_NAME"]

    assert name_with("one") == name_with("one") != name_with("two")

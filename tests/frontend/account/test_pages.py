import re
from datetime import timedelta
from io import StringIO

import pytest
import time_machine
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command

from accounts.models import Player
from games.models import Game
from infra import clock
from spiderette_site import environment
from tests.accounts.passwords import ANOTHER, PASSWORD
from tests.factories import game, guest
from tests.processes import eventually
from workflows.banning import ban

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("quick_hashes")]
NEW_PASSWORD = {"password1": ANOTHER, "password2": ANOTHER}


def who(browser):
    return browser.get("/api/v1/me/").json().get("name")


def operators_link(name):
    call_command("resetlink", name, stdout=(out := StringIO()), stderr=StringIO())
    return out.getvalue().strip()


@pytest.fixture
def with_mail(settings):
    settings.SENDS_MAIL, settings.PUBLIC_URL = True, "https://cards.example"


def test_a_guest_signs_up_in_place_and_returns_to_where_they_were(visit, api):
    played = game(guest())
    browser, guests_token = visit(played.player), api(played.player)
    assert "Was this guest you?" in browser.get("/accounts/signup/").text
    form = {"username": "李明", "email": "Li@example.org", "next": "/daily/", **NEW_PASSWORD}
    assert browser.post("/accounts/signup/", form).url == "/daily/"
    assert who(browser) == Game.objects.get().player.username == "李明"
    assert Player.objects.get().email == "li@example.org"
    assert who(guests_token) is None


@pytest.mark.parametrize("target", ["//elsewhere.example", "/\\elsewhere.example", "//[", "nowhere", "/a\nb"])
def test_only_a_path_on_this_site_may_follow_a_login(visit, alice, target):
    assert visit(alice).get("/accounts/login/", {"next": target}).url == "/"


def test_the_headers_links_lead_back_to_the_page(visit):
    for page in ("/learn/", "/accounts/login/?next=/learn/"):
        assert 'class="button small" href="/accounts/signup/?next=/learn/"' in visit().get(page).text


def test_a_refused_form_says_why_and_keeps_the_guest(visit, alice):
    ban(alice)
    browser = visit(visitor := guest())
    for path, form, cause in [
        ("signup", {"username": "AIice", **NEW_PASSWORD}, "is taken"),
        ("signup", {"username": "<b>bob", **NEW_PASSWORD}, "less-than sign"),
        ("signup", {"username": "bob", "password1": "short", "password2": "short"}, "too short"),
        ("signup", {"username": "bob", "password1": PASSWORD, "password2": ANOTHER}, "same password"),
        ("login", {"login": "alice", "password": ANOTHER}, "do not match"),
        ("login", {"login": "alice", "password": PASSWORD}, "banned"),
    ]:
        page = browser.post(f"/accounts/{path}/", form).text
        assert cause in page
        assert "<b>bob" not in page
    assert who(browser) == visitor.username


def test_logging_out_takes_a_post(visit, alice):
    browser = visit(alice)
    assert browser.get("/accounts/logout/").status_code == 200
    assert who(browser) == "alice"
    browser.post("/accounts/logout/")
    assert who(browser) is None


@pytest.mark.parametrize("path", ["settings", "email", "tokens", "tokens/x/revoke", "password/change"])
def test_settings_are_for_accounts(visit, path):
    for browser in (visit(), visit(guest())):
        for response in (browser.get(f"/accounts/{path}/"), browser.post(f"/accounts/{path}/")):
            assert response.url.startswith("/accounts/login/?next=")


def test_the_profile_switch_goes_both_ways(visit, alice):
    for form, private in [({"profile_private": "on"}, True), ({}, False)]:
        visit(alice).post("/accounts/settings/", form)
        assert Player.objects.get().profile_private is private


def test_password_email_and_deletion_each_need_the_current_password(visit, alice):
    browser, elsewhere = visit(alice), visit(alice)
    for path, form, field, current in [
        ("email", {"email": "new@example.org"}, "password", PASSWORD),
        ("password/change", NEW_PASSWORD, "oldpassword", PASSWORD),
        ("delete", {}, "password", ANOTHER),
    ]:
        before = Player.objects.values().get()
        assert "not your current password" in browser.post(f"/accounts/{path}/", form | {field: "guess"}).text
        assert Player.objects.values().get() == before
        assert browser.post(f"/accounts/{path}/", form | {field: current}).status_code == 302
        assert Player.objects.values().get() != before
    assert who(browser) is who(elsewhere) is None


def test_a_new_token_is_shown_once_and_can_be_revoked(visit, api, alice):
    browser = visit(alice)
    made = browser.post("/accounts/tokens/", {"name": "<i>bot"})
    secret = re.search(r"spt_[\w-]+", made.text)[0]
    assert "no-store" in made["Cache-Control"]
    assert who(api(token=secret)) == "alice"
    page = browser.get("/accounts/tokens/").text
    assert secret not in page
    assert "<i>bot" not in page
    browser.post(re.search(r"/accounts/tokens/\w+/revoke/", page)[0])
    assert who(api(token=secret)) is None


def test_a_mailed_link_ignores_the_host_header_and_works_once(visit, api, alice, with_mail, mailoutbox):
    browser, thief = visit(game(guest()).player), api(alice)
    for email in ("nobody@example.org", "ALICE@example.org"):
        asked = browser.post("/accounts/password/reset/", {"email": email}, headers={"Host": "evil.example"})
        assert asked.url == "/accounts/password/reset/done/"
    [mail] = eventually(lambda: mailoutbox)
    assert "evil" not in mail.subject + mail.body
    link = re.search(r"https://cards.example(/\S+)", mail.body)[1]
    browser.post(browser.get(link).url, NEW_PASSWORD)
    browser.post("/accounts/guest-games/", {"mine": "yes"})
    assert (who(browser), who(thief), Game.objects.get().player) == ("alice", None, alice)
    assert Player.objects.get().check_password(ANOTHER)
    assert "has been used" in visit().get(link).text


def test_without_mail_the_operator_gives_a_link_that_lasts_a_day(visit, alice, mailoutbox):
    assert "resetlink" in visit().post("/accounts/password/reset/", {"email": alice.email}).text
    assert mailoutbox == []
    link = operators_link("ALICE")
    with time_machine.travel(clock.now() + timedelta(hours=25)):
        assert "has expired" in visit().get(link).text
    browser = visit()
    browser.post(browser.get(link).url, NEW_PASSWORD)
    assert who(browser) == "alice"
    with pytest.raises(CommandError, match="no account named"):
        operators_link(guest().username)


def test_mail_needs_the_sites_address(monkeypatch):
    monkeypatch.setenv("EMAIL_URL", "smtp+tls://user:secret@mail.example:587")
    with pytest.raises(ImproperlyConfigured, match="SPIDERETTE_URL"):
        environment.mail("")
    mail = environment.mail("https://cards.example")
    assert (mail["EMAIL_HOST"], mail["EMAIL_PORT"], mail["EMAIL_USE_TLS"]) == ("mail.example", 587, True)


def test_a_token_has_no_last_use_until_it_is_used(alice, visit, api):
    browser = visit(alice)
    made = browser.post("/api/v1/me/tokens/", {"name": "Script"}, content_type="application/json").json()
    assert made["used"] is False
    assert "<td>Never</td>" in browser.get("/accounts/tokens/").text
    assert api(token=made["token"]).get("/api/v1/me/tokens/").json()["results"][0]["used"] is True
    assert "<td>Never</td>" not in browser.get("/accounts/tokens/").text
    alice.tokens.update(used=None)
    assert "Not since the day it was made" in browser.get("/accounts/tokens/").text

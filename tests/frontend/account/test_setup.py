"""The link that makes a site's first operator."""

import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from playwright.sync_api import expect

from accounts.entry.setup_links import issue_setup_code
from accounts.models import Player, SetupLink
from infra import clock
from tests import factories as make
from tests.accounts.passwords import PASSWORD
from tests.processes import eventually
from workflows.deleting import delete_account

pytestmark = pytest.mark.usefixtures("quick_hashes")


def claim(browser, code, name="admin", password=PASSWORD, again=None):
    typed = {"code": code, "username": name, "password1": password, "password2": again or password}
    return browser.post("/setup/", typed)


def operators():
    return list(Player.objects.filter(is_superuser=True, is_staff=True).values_list("username", flat=True))


def test_one_use_ends_every_link_even_if_the_operator_leaves(visit, settings):
    settings.ACCESS = "invitation"
    first, second, browser = issue_setup_code(), issue_setup_code(), visit()
    assert first not in str(list(SetupLink.objects.values()))
    assert claim(browser, f"web-1 | http://cards.example/setup/#{first}.").url == "/admin/"
    assert browser.get("/admin/").status_code == 200
    assert issue_setup_code() is None
    assert "already has an operator" in claim(visit(), second, "eve").text
    assert operators() == ["admin"]
    delete_account(Player.objects.get(username="admin"))
    for code in (first, second):
        assert "wrong, used or more than a day old" in claim(visit(), code, "eve").text
    assert operators() == []


def test_a_wrong_or_old_code_makes_nobody_and_reveals_no_name(visit, alice):
    code = issue_setup_code()
    assert list(claim(visit(), "0" * 32, "alice").context["form"].errors) == ["code"]
    with clock.stopped_at(clock.now() + timedelta(days=1)):
        assert list(claim(visit(), code).context["form"].errors) == ["code"]
    assert operators() == []


def test_a_mistake_in_the_form_does_not_use_the_link_up(visit, alice):
    code = issue_setup_code()
    mistakes = {
        "username": {"name": "Alice"},
        "password1": {"password": "short"},
        "password2": {"again": "x"},
    }
    for field, typed in mistakes.items():
        page = claim(visit(), code, **typed)
        assert list(page.context["form"].errors) == [field]
        assert code in page.text
    assert claim(visit(), code).url == "/admin/"


def test_whoever_played_first_keeps_their_account(visit, alice):
    assert visit(alice).post("/setup/", {"code": issue_setup_code()}).url == "/admin/"
    assert operators() == ["alice"]


def test_a_guest_is_asked_about_their_games(visit):
    guest = make.game(player=make.guest()).player
    assert claim(visit(guest), issue_setup_code()).url.startswith("/accounts/guest-games/")


def test_createsuperuser_ends_the_links(db):
    issue_setup_code()
    call_command("createsuperuser", interactive=False, username="teacher", verbosity=0)
    assert not SetupLink.objects.exists()


def test_the_printed_link_leads_to_the_status_page(start_server, open_page):
    server = start_server()
    page = open_page(server)
    page.goto(eventually(lambda: re.search(r"http\S+/setup/#\w+\n", server.output))[0].strip())
    expect(page.get_by_label("Name", exact=True)).to_be_focused()
    for text, key in [("admin", "Tab"), (PASSWORD, "Tab"), (PASSWORD, "Enter")]:
        page.keyboard.insert_text(text)
        page.keyboard.press(key)
    expect(page.get_by_role("heading", name="Status")).to_be_visible()

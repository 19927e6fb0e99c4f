from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
import time_machine
from django.core.management import CommandError, call_command

from accounts.entry.codes import CODE_TRIES, entry_link, with_dashes
from accounts.entry.invitations import accept_invitation, create_invitation, end_invitation
from accounts.models import Invitation, Player
from infra.database import borrowed_connection
from infra.problems import Problem
from tests import factories as make
from tests.accounts.passwords import PASSWORD
from workflows.banning import ban

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _closed(settings):
    settings.ACCESS = "invitation"


def enter(browser, code):
    return browser.post("/enter/?next=/daily/", {"code": code}, follow=True)


def is_in(browser):
    return browser.get("/api/v1/me/").status_code == 200


def test_an_invitation_lets_in_a_guest_who_chooses_a_name_and_may_sign_up(visit):
    browser = visit()
    assert "What should people call you?" in (page := enter(browser, create_invitation().code)).text
    assert browser.post(page.redirect_chain[-1][0], {"display_name": "Ada L"}).url == "/daily/"
    browser.post("/accounts/signup/", {"username": "ada", "password1": PASSWORD, "password2": PASSWORD})
    assert list(Invitation.objects.get().players.values_list("username", "display_name")) == [
        ("ada", "Ada L")
    ]


def test_a_code_works_as_people_type_it(visit):
    code = create_invitation(uses=3).code
    for typed in (f" {with_dashes(code).lower()} ", with_dashes(code).replace("-", " "), entry_link(code)):
        enter(browser := visit(), typed)
        assert is_in(browser), typed


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("ABCD-EFGH-JKMN", "No invitation has"), ("ABCD", "This has 4"), ("x" * 2001, "at most 2000")],
)
def test_a_wrong_code_is_told_why(visit, typed, cause):
    assert cause in enter(browser := visit(), typed).text
    assert not is_in(browser)


def test_an_invitation_is_used_up_expires_or_is_ended_and_those_let_in_stay(visit):
    twice, brief, ended = create_invitation(uses=2), create_invitation(days=1), create_invitation(uses=5)
    inside = [visit(), visit(), visit()]
    for browser, invitation in zip(inside, (twice, twice, ended), strict=True):
        enter(browser, invitation.code)
    end_invitation(ended)
    assert "used up" in enter(visit(), twice.code).text
    assert "has expired" in enter(visit(), ended.code).text
    with time_machine.travel(make.ahead(days=1, seconds=1)):
        assert "has expired" in enter(visit(), brief.code).text
    assert all(map(is_in, inside))
    assert Player.objects.count() == 3


def test_neither_a_preview_nor_a_member_nor_a_banned_browser_uses_one_up(visit, alice):
    invitation, browser = create_invitation(), visit(alice)
    visit().get("/enter/", {"code": invitation.code})
    assert "was not used" in enter(browser, invitation.code).text
    ban(alice)
    assert "has been banned" in enter(browser, invitation.code).text
    assert Invitation.objects.get().used == 0


def test_another_site_cannot_send_the_form(visit):
    assert enter(visit(enforce_csrf_checks=True), create_invitation().code).status_code == 403


def test_guessing_codes_is_throttled(visit, rate_limits):
    for _ in range(CODE_TRIES.rate.amount):
        CODE_TRIES.spend("127.0.0.1")
    assert enter(visit(), create_invitation().code).status_code == 429


@pytest.mark.django_db(transaction=True)
def test_of_many_who_want_the_last_uses_only_so_many_get_in():
    code = create_invitation(uses=2).code

    @borrowed_connection()
    def attempt(_):
        with suppress(Problem):
            accept_invitation(code, "")

    with ThreadPoolExecutor(6) as threads:
        list(threads.map(attempt, range(6)))
    assert (Player.objects.count(), Invitation.objects.get().used) == (2, 2)


def test_the_command_prints_a_link_that_works(visit, settings, capsys):
    settings.PUBLIC_URL = "https://cards.example"
    call_command("invite", "--uses", "30", "--days", "2", "--note", " Class  4B ")
    invitation, link = Invitation.objects.get(), capsys.readouterr().out
    assert (invitation.uses, invitation.note) == (30, "Class 4B")
    assert make.ahead(hours=47) < invitation.expires_at < make.ahead(hours=49)
    assert link.startswith("https://cards.example/enter/#")
    enter(browser := visit(), link)
    assert is_in(browser)


@pytest.mark.parametrize(
    "flag", ["--uses=0", "--uses=10001", "--days=0", "--days=366", "--note=" + "x" * 101]
)
def test_the_command_names_the_limit_that_was_passed(flag):
    with pytest.raises(CommandError, match=r"1 to \d+|at most 100"):
        call_command("invite", flag)

"""A browser that logs in is asked whether its guest's games are the account's."""

from unittest import mock

import pytest
from django.db import OperationalError

from accounts.entry.guests import holds_anything
from accounts.models import Player
from clubs.actions import joining
from games.models import Game
from tests.accounts.passwords import PASSWORD
from tests.clubs.scenes import called, club_of, table
from tests.daily.scenes import attempt
from tests.factories import account, game, guest
from tests.frontend.accessibility import assert_accessible
from tests.races.scenes import lobby
from tests.tournaments import scenes as cups

FORM = {"login": "Alice", "username": "alice", "password": PASSWORD}
QUESTION = "/accounts/guest-games/"


@pytest.mark.parametrize("door", ["/accounts/login/", "/admin/login/"])
def test_a_guests_games_follow_only_after_a_yes(visit, alice, door):
    Player.objects.update(is_staff=True)
    played = game(guest())
    browser = visit(played.player)
    question = browser.post(door, FORM | {"next": "/races/"}).url
    assert played.player.username in browser.get(question).text
    assert Game.objects.get().player == played.player
    assert QUESTION in browser.get("/daily/").text

    assert browser.post(question, {"mine": "yes"}).url == "/races/"
    assert (Game.objects.get().player, Player.objects.count()) == (alice, 1)
    assert QUESTION not in browser.get("/daily/").text


def test_after_a_no_the_games_stay_the_guests_for_good(visit, alice):
    played = game(guest())
    browser = visit(played.player)
    browser.post("/accounts/login/", FORM)
    assert browser.post(f"{QUESTION}?next=https://elsewhere.example/", {"mine": "no"}).url == "/"
    browser.post(QUESTION, {"mine": "yes"})
    assert Game.objects.get().player == played.player


HOLDINGS = {
    "A place in the club “Knitters”": lambda visitor: club_of(account(), visitor),
    "A request to join the club": lambda visitor: joining.join(
        club_of(account(), needs_approval=True), visitor
    ),
    "A seat in a race": lambda visitor: lobby(account(), visitor),
    "A place in the tournament": lambda visitor: cups.upcoming(visitor),
    "Cy Müller": lambda visitor: called(visitor, "Cy Müller"),
    "used by a guest": lambda visitor: club_of(account()).bars.create(player=visitor),
}


@pytest.mark.parametrize("described", HOLDINGS)
def test_a_guest_who_holds_anything_is_asked_about_and_keeps_it_after_a_no(visit, alice, described):
    HOLDINGS[described](visitor := guest())
    browser = visit(visitor)
    assert described in browser.get("/accounts/signup/").text
    assert described in browser.post("/accounts/login/", FORM, follow=True).text
    browser.post(QUESTION, {"mine": "no"})
    assert (
        holds_anything(Player.objects.get(pk=visitor.pk)),
        holds_anything(Player.objects.get(pk=alice.pk)),
    ) == (True, False)


def test_a_yes_brings_the_guests_club_and_name(visit, alice):
    club = club_of(account(), visitor := called(guest(), "Alice L"))
    browser = visit(visitor)
    browser.post("/accounts/login/", FORM)
    browser.post(QUESTION, {"mine": "yes"})
    assert ("alice", "Alice L") in table(club, "members/", "player", "display_name")


@pytest.mark.parametrize(("answer", "member"), [("yes", "bob"), ("no", "Guest")])
def test_someone_who_signs_up_gets_the_guests_club_only_if_they_were_the_guest(
    visit, quick_hashes, answer, member
):
    club = club_of(account(), visitor := guest())
    browser = visit(visitor)
    form = {"username": "bob", "password1": PASSWORD, "password2": PASSWORD, "guest_is_mine": answer}
    browser.post("/accounts/signup/", form)
    assert browser.get("/api/v1/me/").json()["name"] == "bob"
    assert club.memberships.get(role="member").player.username.startswith(member)


def test_a_guest_who_holds_nothing_is_not_asked(visit, alice):
    browser = visit(guest())
    assert browser.post("/accounts/login/", FORM | {"next": "https://elsewhere.example/"}).url == "/"
    assert Player.objects.get() == alice


def test_an_answer_that_the_database_turns_away_can_be_given_again(visit, alice):
    browser = visit(game(guest()).player)
    browser.post("/accounts/login/", FORM)
    with mock.patch("leaderboards.hooks.place_player", side_effect=OperationalError):
        refused = browser.post(QUESTION, {"mine": "yes"})
    assert (refused.status_code, "Try again" in refused.text) == (503, True)
    browser.post(QUESTION, {"mine": "yes"})
    assert Game.objects.get().player == alice


def test_a_program_can_leave_its_guests_games_behind(api, alice):
    played = game(guest())
    assert api(played.player).post("/api/v1/tokens/", FORM | {"keep_games": False}).status_code == 201
    assert Game.objects.get().player == played.player


def test_the_question_says_that_the_accounts_daily_result_stays(server, open_page):
    alice, visitor = Player.objects.create_user("alice", PASSWORD), guest()
    attempt(alice), attempt(visitor)
    page = open_page(server, visitor, viewport={"width": 360, "height": 740})
    page.goto("/accounts/login/?next=/history/")
    page.get_by_label("Name").fill("alice")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.get_by_text("its result stays on the leaderboard").wait_for()
    assert_accessible(page)
    page.get_by_role("button", name="Yes").click()
    page.wait_for_url("**/history/")
    assert sorted(alice.games.values_list("kind", flat=True)) == ["daily", "practice"]

"""A club's pages and files, and its place in the admin."""

import csv
from html import unescape
from itertools import product

import pytest

from accounts.models import Player
from clubs.actions import joining
from clubs.models import Club
from tests import factories
from tests.clubs.scenes import act, called, club_of, people, roles, send, table
from tests.daily.scenes import MODE, at, resigned, won
from tests.races.scenes import lobby
from tests.workbooks import workbook_rows

pytestmark = pytest.mark.django_db

MARKUP = "<img src=x onerror=alert(1)>"


def cells(response):
    return list(csv.reader(response.content.decode("utf-8-sig").splitlines()))


def test_hostile_names_stay_text_on_every_page(visit):
    ada, bob, applicant, barred = (called(each, MARKUP) for each in people("ada", "bob", "eve", "mal"))
    with at(factories.ago(days=32)):
        club = club_of(ada, bob, barred, name=f'"></script>{MARKUP}', needs_approval=True)
        won(bob)
    joining.join(club, applicant)
    act(ada, club, "remove", player="mal", bar=True)
    won(bob), resigned(ada)
    room = lobby(bob, club_id=club.pk)
    own = ("", f"daily/today/{MODE}/", "seasons/", "members/", "members/bob/", "invite/", "manage/")
    pages = [
        visit(ada).get(path)
        for path in ("/clubs/", room.get_absolute_url(), *(f"/clubs/{club.pk}/{each}" for each in own))
    ]
    for page in (*pages, visit().get(club.invitation_url), visit(applicant).get("/clubs/")):
        assert MARKUP not in page.text, page.request["PATH_INFO"]
        assert MARKUP in unescape(page.text), page.request["PATH_INFO"]


def test_names_stay_text_in_every_spreadsheet(visit):
    names = ["=1+1", "+1", "-1", "@SUM(A1)", "007", 'a","b;c', "Zoë 李"]
    players = [called(factories.account(), name) for name in names]
    club = club_of(*players, name='"; evil.exe')
    for player in players:
        resigned(player)
    for path in (f"daily/today/{MODE}/board.csv", "seasons/current/table.csv", "members.csv"):
        response = visit(players[0]).get(f"/clubs/{club.pk}/{path}")
        heading, *rows = cells(response)
        # Signs are too slight to tell names apart by, so two of these are followed by a handle.
        written = {row[heading.index("name")].split(" (")[0] for row in rows}
        assert written == {*(f"'{name}" for name in names[:5]), *names[5:]}
        assert "evil" not in response["Content-Disposition"]
        workbook = visit(players[0]).get(f"/clubs/{club.pk}/{path.replace('.csv', '.xlsx')}")
        assert {row["Name"].split(" (")[0] for row in workbook_rows(workbook.content)} == set(names)


def test_a_seasons_spreadsheet_holds_its_table(visit):
    ada, bob = people("ada", "bob")
    club = club_of(ada, called(bob, "Bob B."))
    won(bob), resigned(ada)
    assert cells(visit(ada).get(f"/clubs/{club.pk}/seasons/current/table.csv")) == [
        ["rank", "name", "player", "points", "played", "won"],
        ["1", "Bob B.", "bob", "100", "1", "1"],
        ["2", "ada", "ada", "10", "1", "0"],
    ]


def test_two_members_of_one_name_are_told_apart_even_where_only_one_has_played():
    ada, bob, cy = people("ada", "bob", "cy")
    club = club_of(called(ada, "Sam"), called(bob, "sam"), called(cy, "Cyril"))
    won(ada), resigned(cy)
    for path in (f"daily/today/{MODE}/", "seasons/current/"):
        assert table(club, path, "player", "display_name") == [("ada", "Sam (ada)"), ("cy", "Cyril")]


def test_opening_an_invitation_joins_nobody_and_leads_a_member_to_the_club(visit):
    ada, bob = people("ada", "bob")
    club = club_of(ada)
    assert "Join the club" in visit(bob).get(club.invitation_url.lower()).text
    assert roles(club) == {"ada": "owner"}
    assert visit(ada).get(club.invitation_url).url == club.get_absolute_url()


def test_the_operator_renames_a_club_gives_it_an_owner_and_deletes_it(visit):
    ada, bob = people("ada", "bob")
    club = club_of(ada, bob, name=MARKUP)
    lobby(ada, club_id=club.pk)
    operator, page = visit(Player.objects.create_superuser("operator")), f"/admin/clubs/club/{club.pk}/"
    heir = club.memberships.get(player=bob).pk
    members = "/admin/clubs/membership/"
    for path in (
        f"/admin/clubs/club/?q={club.code}",
        f"{page}change/",
        f"{page}delete/",
        f"{members}?q=bob",
        f"{members}{heir}/change/",
    ):
        text = operator.get(path).text
        assert (MARKUP in text, MARKUP in unescape(text)) == (False, True), path

    assert "at least one letter" in operator.post(f"{page}change/", {"name": "..."}).text
    operator.post(f"{page}change/", {"name": " Polite  name"})
    operator.post(members, {"action": "make_owner", "_selected_action": heir})
    assert (Club.objects.get().name, roles(club)) == ("Polite name", {"ada": "admin", "bob": "owner"})

    operator.post(f"{page}delete/", {"post": "yes"})
    assert not Club.objects.existing().exists()


def test_a_guest_is_asked_for_a_name_on_every_way_into_a_club_until_they_give_one(visit):
    club, newcomer = club_of(factories.account()), factories.guest()
    for browser, path in product((visit(), visit(newcomer)), (club.invitation_url, "/clubs/")):
        assert 'name="display_name"' in browser.get(path).text
    assert send(newcomer, "clubs/join/", code=club.code, display_name="Admin").json()["code"] == "bad_name"
    assert send(newcomer, "clubs/join/", code=club.code, display_name="").status_code == 200
    assert 'name="display_name"' in visit(newcomer).get(club.get_absolute_url()).text
    send(newcomer, "clubs/join/", code=club.code, display_name="Cy Müller")
    page = visit(newcomer).get(f"/clubs/{club.pk}/members/").text
    assert "Cy Müller" in page
    assert 'name="display_name"' not in visit(newcomer).get(club.get_absolute_url()).text

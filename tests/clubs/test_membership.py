"""Founding, joining and running a club, through the API."""

import pytest

from clubs.actions import joining
from clubs.models import Club
from tests import factories
from tests.clubs.scenes import act, club_of, faults, people, read, roles, send, table
from tests.daily.scenes import at, program
from tests.threads import at_once
from workflows.banning import ban
from workflows.deleting import delete_account
from workflows.merging import merge_guest

pytestmark = pytest.mark.django_db


def join(player, code):
    return send(player, "clubs/join/", code=code)


def test_an_account_founds_a_club_and_a_guest_joins_it():
    ada, guest = factories.account("ada"), factories.guest()
    founded = send(ada, "clubs/", name="  The   Lovelaces ")
    club = founded.json()
    assert (founded.status_code, club["name"], club["role"], len(club["modes"])) == (
        201,
        "The Lovelaces",
        "owner",
        6,
    )

    for _ in range(2):
        assert join(guest, club["code"]).json() == club | {"role": "member", "members": 2}
    assert [each["id"] for each in program(guest).get("/api/v1/clubs/").json()["results"]] == [club["id"]]
    assert send(guest, "clubs/", name="Mine").json()["code"] == "guest"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "name: This field is required"),
        ({"name": "\u200b "}, "at least one letter"),
        ({"name": "x" * 51}, "at most 50 characters"),
        ({"name": "Ok", "modes": []}, "at least one mode"),
        ({"name": "Ok", "modes": ["klondike"]}, "modes[0]"),
    ],
)
def test_a_bad_club_is_refused_with_its_cause(body, cause):
    answer = send(factories.account(), "clubs/", **body)
    assert answer.status_code == 400
    assert cause in answer.json()["message"]
    assert not Club.objects.exists()


def test_a_code_works_as_people_type_or_paste_it():
    club = club_of(factories.account())
    code, link = club.code, read(club)["invitation_url"]
    for typed in (f" {code[:4].lower()}-{code[4:]} ", link, f"{link}?utm=chat", link.rstrip("/")):
        assert join(factories.guest(), typed).json()["id"] == club.pk
    assert "No club has that code" in join(factories.guest(), "ABCD2345").json()["message"]


def test_a_replaced_code_lets_nobody_in_and_puts_nobody_out():
    ada, bob, eve = people("ada", "bob", "eve")
    club = club_of(ada, bob)
    assert act(ada, club, "code") == 200
    assert join(eve, club.code).status_code == 404
    assert join(eve, read(club, viewer=bob)["code"]).status_code == 200


def test_an_applicant_sees_nothing_until_an_admin_lets_them_in():
    ada, bob, eve, zed = people("ada", "bob", "eve", "zed")
    club = club_of(ada, needs_approval=True)
    for applicant in (bob, eve, zed):
        answer = join(applicant, club.code).json()
        assert (answer["role"], answer["code"], answer["members"]) == (None, None, None)
    assert table(club, "applications/", "player") == [("bob",), ("eve",), ("zed",)]
    assert program(bob).get(f"/api/v1/clubs/{club.pk}/members/").status_code == 403

    assert act(ada, club, "approve", player="BOB") == act(ada, club, "approve", player="bob") == 200
    assert act(ada, club, "approve", player="eve", approved=False) == 200
    assert act(zed, club, "leave") == 204
    assert act(ada, club, "approve", player="zed") == (404, "not_found")
    assert roles(club) == {"ada": "owner", "bob": "member"}
    assert table(club, "applications/", "player") == []


def test_a_removed_member_may_return_and_a_barred_one_may_not():
    ada, bob, eve = people("ada", "bob", "eve")
    club = club_of(ada, bob, eve)
    assert act(ada, club, "remove", player="bob") == act(ada, club, "remove", player="eve", bar=True) == 200
    assert join(bob, club.code).status_code == 200
    assert join(eve, club.code).json()["code"] == "barred"
    assert table(club, "bars/", "player") == [("eve",)]

    assert act(ada, club, "unbar", player="eve") == 200
    assert join(eve, club.code).status_code == 200


def test_an_admin_removes_neither_the_owner_nor_another_admin():
    ada, amy, ann = people("ada", "amy", "ann")
    club = club_of(ada, admins=[amy, ann])
    assert (
        act(amy, club, "remove", player="ada") == act(amy, club, "remove", player="ann") == (403, "not_owner")
    )
    assert act(ada, club, "remove", player="ada") == (400, "malformed")
    assert act(ada, club, "remove", player="ann") == 200
    assert roles(club) == {"ada": "owner", "amy": "admin"}


def test_the_owner_leaves_only_after_handing_the_club_to_an_account():
    ada, bob = people("ada", "bob")
    club = club_of(ada, bob, guest := factories.guest())
    assert (
        act(ada, club, "leave") == act(ada, club, "role", player="ada", role="member") == (409, "owner_stays")
    )
    assert act(ada, club, "role", player=guest.username, role="owner") == (409, "guest")

    assert act(ada, club, "role", player="bob", role="owner") == 200
    assert roles(club) == {"ada": "admin", "bob": "owner", guest.username: "member"}
    assert act(ada, club, "leave") == 204


def test_a_club_passes_to_an_admin_then_an_account_then_a_guest_and_goes_with_the_last():
    ada, amy, bob, ben, bad = people("ada", "amy", "bob", "ben", "bad")
    club = club_of(ada, guest := factories.guest(), bad, bob, ben)
    with at(factories.ahead(days=1)):
        joining.add_members(club, amy)
    act(ada, club, "role", player="amy", role="admin")
    ban(bad)
    for owner, heir in [(ada, amy), (amy, bob), (bob, ben), (ben, guest), (guest, bad)]:
        delete_account(owner)
        assert club.memberships.current().get(role="owner").player == heir
    delete_account(bad)
    assert not Club.objects.existing().exists()
    assert faults() == []


def test_a_deleted_club_leaves_neither_its_name_nor_its_code():
    ada, bob = people("ada", "bob")
    club = club_of(ada, bob)
    assert send(ada, f"clubs/{club.pk}/", "delete").status_code == 204
    assert (
        program(ada).get(f"/api/v1/clubs/{club.pk}/").status_code == join(bob, club.code).status_code == 404
    )
    assert Club.objects.get().name == ""
    assert program(bob).get("/api/v1/clubs/").json()["results"] == []


def test_logging_in_carries_a_guests_clubs_requests_and_bars_to_the_account():
    ada, bob = people("ada", "bob")
    guest = factories.guest()
    joined, both = club_of(ada, guest), club_of(ada, guest, admins=[bob])
    awaited, barring_guest, barring_account = (
        club_of(ada, needs_approval=True),
        club_of(ada),
        club_of(ada, guest),
    )
    join(guest, awaited.code)
    act(ada, barring_guest, "remove", player=guest.username, bar=True)
    act(ada, barring_account, "remove", player="bob", bar=True)

    merge_guest(guest, bob)

    own = {each["id"]: each["role"] for each in program(bob).get("/api/v1/clubs/").json()["results"]}
    assert own == {joined.pk: "member", both.pk: "admin", awaited.pk: None}
    assert (
        join(bob, barring_guest.code).json()["code"]
        == join(bob, barring_account.code).json()["code"]
        == "barred"
    )
    assert faults() == []


def test_a_player_is_in_at_most_twenty_clubs():
    ada = factories.account()
    for _ in range(20):
        club_of(ada)
    assert send(ada, "clubs/", name="One more").json()["code"] == "too_many_clubs"
    assert join(ada, club_of(factories.account()).code).json()["code"] == "too_many_clubs"


@pytest.mark.django_db(transaction=True)
def test_those_who_join_at_once_do_not_overfill_a_club(monkeypatch):
    monkeypatch.setattr(joining, "MOST_MEMBERS", 3)
    club = club_of(factories.account())
    clients = [program(factories.account()) for _ in range(5)]
    body = {"data": {"code": club.code}, "content_type": "application/json"}
    answers = at_once(*(lambda each=each: each.post("/api/v1/clubs/join/", **body) for each in clients))
    assert sorted(answer.status_code for answer in answers) == [200, 200, 409, 409, 409]
    assert club.memberships.count() == 3


def test_thirty_people_behind_one_address_meet_no_limit(rate_limits, client):
    club = club_of(factories.account())
    for _ in range(30):
        assert client.get("/clubs/join/MISTYPED/").status_code == 404
        assert client.get(club.invitation_url).status_code == 200
        token = send(None, "guests/").json()["token"]
        headers = {"Authorization": f"Bearer {token}"}
        assert (
            client.post(
                "/api/v1/clubs/join/", {"code": club.code}, "application/json", headers=headers
            ).status_code
            == 200
        )
    assert read(club)["members"] == 31


def test_members_are_listed_alphabetically_whatever_their_accents(visit):
    names = ["Åsa", "dora", "Élodie", "Emma", "Łukasz", "Øystein", "Zoe"]
    members = [factories.account(display_name=name) for name in reversed(names)]
    club = club_of(*members)
    assert [row["display_name"] for row in read(club, "members/")["results"]] == names
    form = visit(members[0]).get(f"/report/?club={club.pk}").context["form"]
    assert [name for _, name in form.fields["player"].widget.choices[1:]] == names[:-1]

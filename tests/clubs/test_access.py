"""Tries all that is a club's as six people, against `routes.txt`."""

import re
from pathlib import Path

import pytest
from django.test import Client

from clubs.actions import joining
from infra import clock
from spiderette_site.routing import sockets
from tests import factories
from tests.access import test_routes as site
from tests.access.routes import plain, site_routes
from tests.clubs.scenes import called, club_of, people
from tests.daily.scenes import MODE, resigned
from tests.races.scenes import lobby
from tests.tournaments import scenes as cups
from workflows.clubs import remove_member

PEOPLE = ("owner", "admin", "member", "removed", "outsider", "anonymous")
GUARDED = re.compile("<(club_id|race_id|tournament_id)>")


def read_table():
    for line in (Path(__file__).parent / "routes.txt").read_text().splitlines():
        if line and not line.startswith("#"):
            method, route, *rest = line.split(maxsplit=8)
            yield site.Row(method, route, list(map(int, rest[:6])), "".join(rest[6:]) or "{}")


TABLE = list(read_table())


class Scene:
    filled = site.Scene.filled

    def __init__(self):
        self.people = [*people(*PEOPLE[:5]), None]
        owner, admin, member, removed = self.people[:4]
        other = called(factories.account("zelda"), "Zelda Quill")
        self.club = club = club_of(owner, member, removed, other, admins=[admin], needs_approval=True)
        joining.join(club, factories.account("applicant"))
        resigned(other)
        self.room = lobby(owner, member, removed, club_id=club.pk)
        self.cup = cups.begun(owner, member, removed, organiser=owner, format="open", club_id=club.pk)
        remove_member(club.pk, owner, removed)
        self.names = {
            "club_id": club.pk,
            "race_id": self.room.pk,
            "room_code": self.room.code,
            "tournament_id": self.cup.pk,
            "tournament_code": self.cup.code,
            "number": "1",
            "name": "zelda",
            "day": "today",
            "month": f"{clock.today():%Y-%m}",
            "mode": MODE,
        }

    def leaks(self, text):
        return [
            each for each in (self.club.name, self.club.code, self.cup.name, "Zelda Quill") if each in text
        ]


def test_every_route_of_a_club_or_of_what_it_holds_is_in_the_table():
    pages = {route for route, _ in site_routes() if not route.startswith("api/")}
    needed = {("SOCKET", plain(str(socket.pattern))) for socket in sockets}
    for route, view in site_routes():
        if route not in pages and hasattr(view, "view_class"):
            methods = ("GET", "POST", "PUT", "PATCH", "DELETE")
            needed |= {(method, route) for method in methods if hasattr(view.view_class, method.lower())}
    assert {each for each in needed if GUARDED.search(each[1])} - {row[:2] for row in TABLE} == set()
    assert (
        set(filter(GUARDED.search, pages)) - {row.route for row in TABLE if row.method != "SOCKET"} == set()
    )


@pytest.mark.django_db
def test_each_route_gives_each_person_what_the_table_says():
    scene, wrong, shown = Scene(), [], set()
    for index, person in enumerate(scene.people):
        client = Client()
        if person:
            client.force_login(person)
        for row in (row for row in TABLE if row.method != "SOCKET"):
            status, text = site.ask(client, row, scene)
            outside = PEOPLE[index] in ("removed", "outsider")
            if status != row.statuses[index] or (outside and "members only" not in text):
                wrong.append(f"{row.method} {row.route} gave {PEOPLE[index]} {status}")
            shown |= {PEOPLE[index]} if scene.leaks(text) else set()
    assert not wrong, "\n".join(wrong)
    assert shown == {"owner", "admin", "member"}


@pytest.mark.django_db
def test_nothing_of_a_club_is_listed_for_outsiders(visit):
    scene = Scene()
    for path in (
        "/",
        "/clubs/",
        "/races/",
        "/api/v1/races/",
        "/tournaments/",
        "/api/v1/tournaments/",
        "/players/owner/",
        "/api/v1/players/zelda/",
    ):
        text = visit(scene.people[3]).get(path).text
        assert (scene.leaks(text), scene.room.pk in text, scene.club.pk in text) == ([], False, False), path


def test_each_socket_gives_each_person_what_the_table_says(server, connect):
    scene = Scene()
    clients = [connect(server, person) for person in scene.people]
    for row in (row for row in TABLE if row.method == "SOCKET"):
        opened = [client.socket(scene.filled(row.route)) for client in clients]
        statuses = [
            each.close_code() - 4000 if each.receive()["type"] == "refused" else 200 for each in opened
        ]
        assert statuses == row.statuses, row
        assert [len(each.frames) for each in opened[3:]] == [1, 1, 1]


@pytest.mark.parametrize("cause", ["removed", "leaves", "deleted"])
def test_open_sockets_close_when_their_member_is_out(server, connect, cause):
    scene = Scene()
    owner, member = (connect(server, scene.people[at]) for at in (0, 2))
    paths = [scene.filled(row.route) for row in TABLE if row.method == "SOCKET"]
    opened, staying = [member.socket(path) for path in paths], owner.socket(paths[0])
    assert "refused" not in [socket.receive()["type"] for socket in (*opened, staying)]

    club = f"clubs/{scene.club.pk}/"
    if cause == "deleted":
        assert owner.request("DELETE", club).is_success
    elif cause == "leaves":
        assert member.post(f"{club}leave/").is_success
    else:
        assert owner.post(f"{club}remove/", player="member").is_success

    # A deleted club's room closes too, and either news may come first.
    assert {socket.close_code() for socket in opened} <= ({4403, 4404} if cause == "deleted" else {4403})
    if cause != "deleted":
        assert staying.until(lambda frame: frame["members"] == 3)["rooms"][0]["players"] == ["owner"]


def test_a_socket_closes_though_its_member_was_removed_by_another_process(server, connect):
    scene = Scene()
    socket = connect(server, scene.people[2]).socket(f"races/{scene.room.pk}/")
    assert socket.receive()["club"] == scene.club.pk
    remove_member(scene.club.pk, scene.people[0], scene.people[2])
    assert socket.close_code() == 4403

"""Tries every route and socket as four people, sealed and unsealed, against `routes.txt`."""

import json
import re
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

import pytest
import time_machine
from django.db import transaction
from django.test import Client

from accounts.credentials.tokens import issue_token
from accounts.models import Token
from daily.actions.attempts import attempt_today
from games.history.export import json_lines
from games.play.endings import expire_if_overdue, resign
from infra import clock
from infra.spreadsheets import WORKBOOK_TYPE
from puzzles.collection import shipped
from races.ghosts.challenge_links import link_to
from spiderette_site.monitoring.probes import Probes
from spiderette_site.routing import sockets
from tests import factories as make
from tests.access.routes import plain, site_routes
from tests.clubs.scenes import club_of
from tests.duels import scenes as duels
from tests.races import scenes
from tests.tournaments import scenes as cups
from tests.workbooks import workbook_rows
from tournaments.actions.entering import attempt_round

MODE = "spiderette-4"
PEOPLE = ("owner", "rival", "stranger", "anonymous")
ILLUSTRATED = {"/", "practice/", "learn/", "learn/strategy/", "api/v1/schema/", "offline/"}
"""These draw or name cards of no deal."""


class Row(NamedTuple):
    method: str
    route: str
    statuses: dict
    body: str


def is_illustrated(route):
    """The shipped puzzles' cards are of no deal either. tests/puzzles checks the puzzles from games."""
    return route in ILLUSTRATED or route.removeprefix("api/v1/").startswith("puzzles/")


def without_puzzles(route, text):
    """The offline stock holds shipped puzzles too. Its deals are still searched."""
    return text.partition('"puzzles":')[0] if route == "api/v1/offline/stock/" else text


def read_table():
    for line in (Path(__file__).parent / "routes.txt").read_text().splitlines():
        if line and not line.startswith("#"):
            method, route, *rest = line.split(maxsplit=10)
            statuses = {"sealed": list(map(int, rest[:4])), "unsealed": list(map(int, rest[4:8]))}
            yield Row(method, route, statuses, "".join(rest[8:]) or "{}")


TABLE = list(read_table())


class Scene:
    def __init__(self):
        self.people = [make.account(name, password="correct horse") for name in PEOPLE[:3]] + [None]
        owner, rival = self.people[:2]
        self.race = scenes.racing(owner, rival, mode=MODE)
        self.game = resign(scenes.game_of(self.race, owner))
        self.rivals_game = scenes.game_of(self.race, rival)
        make.stock(MODE, copies=3)
        self.attempt = attempt_today(owner, MODE)
        issue_token(owner, "Bot")
        ghost = make.win(make.game(mode=MODE))
        club = club_of(owner, rival)
        make.stock(MODE)
        tomorrow = clock.now() + timedelta(days=1)
        cup = cups.begun(owner, rival, organiser=owner, format="open", modes=[MODE], closes_at=tomorrow)
        self.rivals_round = attempt_round(cup.pk, rival, 1)
        resign(make.play(self.rivals_round, ["deal", "undo"]))
        make.stock(MODE)
        duel = duels.challenge(owner, rival, mode=MODE, days=1)
        self.names = {
            "duel_id": duel.pk,
            "tournament_id": cup.pk,
            "tournament_code": cup.code,
            "number": "1",
            "puzzle_id": next(iter(shipped())),
            "theme": "dig",
            "club_id": club.pk,
            "club_code": club.code,
            "game_id": self.game.pk,
            "race_id": self.race.pk,
            "code": self.race.code,
            "link_id": link_to(ghost, ghost.player).pk,
            "token_id": str(Token.objects.get().pk),
            "day": clock.now().date().isoformat(),
            "month": f"{clock.now():%Y-%m}",
            "mode": MODE,
            "name": "owner",
            "file_format": "jsonl",
            "uidb36": "1",
            "key": "wrong",
        }

    def filled(self, text):
        return re.sub(r"<(\w+)>", lambda found: self.names[found[1]], text)

    def leaks(self, text, person):
        """What this text gives away, while the deals are sealed. All of them hold the same cards."""
        face_up = {card for column in self.game.deal.start.columns for card in column.up}
        secrets = [game.deal.salt for game in (self.game, self.attempt, self.rivals_round)]
        secrets += [
            game.pk for game in (self.attempt, self.rivals_game, self.rivals_round) if game.player != person
        ]
        cards = set(re.findall(r"""(?:"|'|&quot;|&#x27;)([A2-9TJQK][SHDC])(?:"|'|&quot;|&#x27;)""", text))
        return sorted(cards - face_up) + [secret for secret in secrets if secret in text]


def ask(client, row, scene):
    """The status and the text of one request, with whatever it changed taken back."""
    path, body = "/" + scene.filled(row.route).removeprefix("/"), json.loads(scene.filled(row.body))
    form = {} if row.method == "GET" or "api/" not in row.route else {"content_type": "application/json"}
    cookies = {name: morsel.value for name, morsel in client.cookies.items()}
    with transaction.atomic():
        response = getattr(client, row.method.lower())(path, body, **form)
        # An export's stream would give up this transaction's connection, so its source is read instead.
        content = b"".join(json_lines(response.wsgi_request.user) if response.streaming else response)
        is_workbook = not response.streaming and response.get("Content-Type") == WORKBOOK_TYPE
        text = json.dumps(workbook_rows(content)) if is_workbook else content.decode()
        transaction.set_rollback(True)
    client.cookies.clear()
    client.cookies.load(cookies)
    return response.status_code, text


def test_every_route_method_and_socket_is_in_the_table():
    listed = {(row.method, row.route) for row in TABLE}
    needed = {("SOCKET", plain(str(socket.pattern))) for socket in sockets}
    for route, view in site_routes():
        if route.startswith("api/v1/") and hasattr(view, "view_class"):
            methods = ("GET", "POST", "PUT", "PATCH", "DELETE")
            needed |= {(method, route) for method in methods if hasattr(view.view_class, method.lower())}
    assert needed - listed == set()
    routes = {route for route, _ in site_routes() if not route.startswith("admin/")}
    routes |= {path[1:] for path in Probes.views}
    assert routes == {route for method, route in listed if method != "SOCKET"}


@pytest.mark.django_db
@pytest.mark.parametrize("seal", ["sealed", "unsealed"])
def test_each_route_gives_each_person_what_the_table_says(seal):
    with time_machine.travel(clock.now().replace(hour=12)) as traveller:
        scene = Scene()
        if seal == "unsealed":
            traveller.shift(2 * 24 * 3600)
            expire_if_overdue(scene.rivals_game), expire_if_overdue(scene.attempt)
        wrong, leaks = [], []
        for index, person in enumerate(scene.people):
            client = Client()
            if person:
                client.force_login(person)
            for row in (row for row in TABLE if row.method != "SOCKET"):
                status, text = ask(client, row, scene)
                if status != row.statuses[seal][index]:
                    wrong.append(f"{row.method} {row.route} gave {PEOPLE[index]} {status}")
                if not is_illustrated(row.route) and (
                    found := scene.leaks(without_puzzles(row.route, text), person)
                ):
                    leaks.append(f"{row.method} {row.route} showed {PEOPLE[index]} {found[:3]}")
    assert not wrong, "\n".join(wrong)
    # Once the deals are unsealed the same search does find cards, so it is not blind.
    assert not leaks if seal == "sealed" else any("proof" in leak for leak in leaks), "\n".join(leaks)


@pytest.mark.django_db
def test_no_page_of_the_admin_opens_to_a_player():
    client = Client()
    client.force_login(make.account())
    routes = [route for route, _ in site_routes() if route.startswith("admin/") and route != "admin/login/"]
    assert len(routes) > 20
    for route in routes:
        answer = client.get("/" + re.sub(r"<\w+>", "1", route.replace("<app_label>", "games")))
        assert answer.status_code == 302, route
        assert answer.url.split("?")[0] in ("/admin/", "/admin/login/", "/accounts/password/change/"), route


def test_each_socket_gives_each_person_what_the_table_says(server, connect):
    scene = Scene()
    clients = [connect(server, person) for person in scene.people]
    for seal in ("sealed", "unsealed"):
        for row in (row for row in TABLE if row.method == "SOCKET"):
            statuses = []
            for client, person in zip(clients, scene.people, strict=True):
                socket = client.socket(scene.filled(row.route))
                statuses.append(socket.close_code() - 4000 if socket.receive()["type"] == "refused" else 200)
                assert seal == "unsealed" or scene.leaks("".join(socket.frames), person) == []
            assert statuses == row.statuses[seal], row
        if seal == "sealed":
            resign(scene.rivals_game)

"""A stranger tries everything on a closed site. Routes come from the URL table, so none can be forgotten."""

import re
from collections import defaultdict

import httpx
import pytest
from django.test import Client

from accounts.credentials.tokens import issue_token
from accounts.models import Player
from spiderette_site.routing import sockets
from tests import factories as make
from tests.access.routes import plain, site_routes
from tests.access.test_routes import TABLE, Scene, ask
from tests.accounts.passwords import PASSWORD
from workflows.banning import ban

METHODS = ("GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE")
FOR_STRANGERS = {
    "accounts/login/",
    "accounts/password/reset/",
    "accounts/password/reset/done/",
    "accounts/password/reset/key/<uidb36>-<key>/",
    "accounts/sso/",
    "accounts/sso/name/",
    "accounts/sso/return/",
    "admin/login/",
    "api/v1/tokens/",
    "contact/",
    "enter/",
    "favicon.ico",
    "language/",
    "privacy/",
    "setup/",
    "terms/",
}


def address(route, scene):
    names = defaultdict(lambda: "1", scene.names, app_label="games")
    return re.sub(r"<(\w+)>", lambda found: str(names[found[1]]), route).removeprefix("/")


@pytest.fixture
def scene(db, quick_hashes, settings):
    made = Scene()
    settings.ACCESS = "invitation"
    return made


def test_every_route_refuses_a_stranger_by_every_method(scene):
    routes = {route for route, _ in site_routes()}
    assert routes > FOR_STRANGERS
    let_in, players = set(), Player.objects.count()
    for route in routes:
        for method in METHODS:
            answer = Client().generic(method, f"/{address(route, scene)}")
            if route.startswith("api/v1/"):
                refused = answer.status_code == 401 and (
                    method == "HEAD" or answer.json()["code"] == "closed_site"
                )
            else:
                refused = answer.status_code == 403 and (
                    method == "HEAD" or "By invitation only" in answer.text
                )
            if not refused:
                let_in.add(route)
    assert let_in == FOR_STRANGERS
    assert Player.objects.count() == players


def test_what_exists_is_refused_like_what_does_not(scene):
    paths = ("/players/owner/", "/players/nobody/", "/players/owner", "/no/such/page/", "/accounts/login/x/")
    assert {Client().get(path).status_code for path in paths} == {403}
    assert Client().get("/enter").url == "/enter/"


def test_a_credential_that_has_ended_is_a_strangers(scene, visit, api):
    owner = scene.people[0]
    browser, program = visit(owner), api(owner)
    ban(owner)
    for client in (browser, program, api(token="spt_guess")):
        assert [client.get(path).status_code for path in ("/", "/api/v1/daily/today/")] == [403, 401]
    assert "has been banned by the site" in browser.get("/").text
    assert browser.post("/accounts/logout/").status_code == 302


def test_a_member_gets_what_an_open_site_gives_except_new_players(scene, visit):
    owner, differing = visit(scene.people[0]), {}
    for row in (row for row in TABLE if row.method != "SOCKET"):
        if (status := ask(owner, row, scene)[0]) != row.statuses["sealed"][0]:
            differing[row.route] = status
    assert differing == {"api/v1/guests/": 403, "api/v1/accounts/": 403}


def test_an_account_logs_in_and_goes_on_to_the_page_that_was_refused(alice, settings, api):
    settings.ACCESS = "invitation"
    browser = Client()
    login = re.search(r'href="(/accounts/login/[^"]*)"', browser.get("/history/").text)[1]
    assert browser.post(login, {"login": "alice", "password": PASSWORD}).url == "/history/"
    token = api().post("/api/v1/tokens/", {"username": "alice", "password": PASSWORD}).json()["token"]
    assert api(token=token).get("/api/v1/daily/today/").status_code == 200


def test_every_socket_refuses_a_stranger_while_probes_and_static_files_answer(
    start_server, connect, settings
):
    scene, server = Scene(), start_server(SPIDERETTE_ACCESS="invitation")
    stranger, guest = connect(server), connect(server, token=issue_token(make.guest(), "Test"))
    for route in (plain(str(socket.pattern)) for socket in sockets):
        socket = stranger.socket(address(route, scene))
        assert (socket.receive()["code"], socket.close_code(), len(socket.frames)) == (
            "closed_site",
            4401,
            1,
        ), route
    assert guest.socket(f"races/{scene.race.pk}/").receive()["type"] == "race"
    paths = ("/healthz", f"{settings.STATIC_URL}frontend/img/icon.svg", "/")
    assert [httpx.get(server.url + path, trust_env=False).status_code for path in paths] == [200, 200, 403]

"""Nothing in a request moves a route or a link, under `serve` or under the bare ASGI application."""

import re
import sys
from http.client import HTTPConnection

import pytest

from tests import factories
from tests.processes import ROOT, environment, eventually, listening, shared_database_url
from tests.servers import Service

STEERING = {
    "Daphne-Root-Path": ".other.example",
    "Script-Name": "/other",
    "SCRIPT_NAME": "/other",
    "X-Script-Name": "/other",
    "X-Forwarded-Prefix": "/other",
    "X-Forwarded-Host": "other.example",
    "X-Forwarded-Port": "81",
    "X-Original-URL": "/other/",
    "Forwarded": "host=other.example",
    "Host": "localhost:81",
}
OVER_TLS = {"X-Forwarded-Proto": "https", "X-Forwarded-For": "127.0.0.1"}
PROGRAMS = {
    "serve": ["spiderette_site", "serve", "--no-worker", "--no-migrate"],
    "daphne": ["daphne", "spiderette_site.asgi:application"],
}


class Site(Service):
    def __init__(self, program):
        self.program = program
        super().__init__()

    def prepare(self):
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = environment(
            PYTHONPATH=ROOT,
            DATABASE_URL=shared_database_url(),
            SPIDERETTE_URL="https://cards.example:8443",
            SPIDERETTE_PROXY_COUNT=1,
            EMAIL_URL="consolemail://",
        )

    def command(self):
        return [sys.executable, "-m", *PROGRAMS[self.program], "--port", self.port]

    def ready(self):
        return listening(self.port)

    def ask(self, target, headers, body=None):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=30)
        connection.request("POST" if body else "GET", target, body, headers)
        answer = connection.getresponse()
        answer.text = answer.read().decode()
        connection.close()
        return answer


@pytest.mark.parametrize("program", PROGRAMS)
def test_no_header_or_target_shapes_a_route_a_redirect_or_a_mailed_link(
    transactional_db, launch, connect, program
):
    game = factories.game(factories.account(email="ann@example.org"))
    site, steered = launch(Site, program), STEERING | OVER_TLS

    form = {"Content-Type": "application/x-www-form-urlencoded", "Origin": "https://cards.example:8443"}
    csrf = {"Cookie": f"csrftoken={'a' * 32}", "X-CSRFToken": "a" * 32}
    asked = site.ask("/accounts/password/reset/", steered | form | csrf, "email=ann@example.org")
    link = eventually(lambda: re.search(r"\S+/reset/key/", site.output))[0]
    assert link == "https://cards.example:8443/accounts/password/reset/key/"
    assert asked.headers["Location"] == "/accounts/password/reset/done/"

    assert "other" not in re.findall(r'href="\W*(\w+)', site.ask("/accounts/login/", steered).text)
    assert site.ask("/learn/", steered | {"Daphne-Root-Path": "/learn"}).status == 200
    assert site.ask("/x/learn/", steered | {"Daphne-Root-Path": "/x"}).status == 404
    assert site.ask("/learn/", STEERING).headers["Location"] == "https://cards.example:8443/learn/"
    for target in (".other.example/", "@other.example/", "http://other.example/learn/"):
        assert site.ask(target, STEERING).status == 400

    client = connect(site, game.player)
    client.headers["Daphne-Root-Path"] = "/ws"
    assert client.table(game.pk).state["seq"] == 0

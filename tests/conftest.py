"""Fixtures for all tests. Real servers open the tests' own database, so the ORM can set the scene."""

import shutil
import threading
from contextlib import ExitStack

import pytest
from django.conf import settings as django_settings
from django.db import connections
from django.test import Client as DjangoClient
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings
from playwright.sync_api import expect, sync_playwright

from accounts.tokens import issue_token
from tests.clients import Client
from tests.processes import Process, Server, shared_database_url
from tests.servers import NotInstalled

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
hypothesis_settings.load_profile("seeded")

# Browsers count loopback addresses as secure. Under this name the site is what a friend's phone sees.
_NETWORK_NAME = ["--host-resolver-rules=MAP lan.test 127.0.0.1", "--no-proxy-server"]

# Django keeps connections per event loop, and Playwright starts one in the middle of the run.
connections._connections = threading.local()


@pytest.fixture(scope="session")
def _shared_server(django_db_setup):
    server = Server("--no-worker", "--no-migrate", DATABASE_URL=shared_database_url())
    yield server
    server.stop()


@pytest.fixture
def server(_shared_server, transactional_db):
    """A real `serve` process with no worker. Do not kill it; use `start_server` for that."""
    seen = len(_shared_server.output)
    yield _shared_server
    print(_shared_server.output[seen:])


@pytest.fixture
def processes():
    """Whatever is put on this list is stopped after the test."""
    started = []
    yield started
    for process in started:
        process.stop()
        print(process.output)


@pytest.fixture
def start_server(transactional_db, processes):
    """Starts another `serve` on the same database; keywords are environment variables."""

    def start(**env):
        processes.append(Server("--no-worker", "--no-migrate", DATABASE_URL=shared_database_url(), **env))
        return processes[-1]

    return start


@pytest.fixture
def start_worker(transactional_db, processes):
    def start(**env):
        processes.append(Process("worker", DATABASE_URL=shared_database_url(), **env))
        return processes[-1]

    return start


@pytest.fixture
def launch():
    """`launch(Postgres)`, `launch(Redis)` or `launch(Nginx, ports)` is this test's own; see servers.py."""
    with ExitStack() as running:

        def start(kind, *args, **options):
            try:
                return running.enter_context(kind(*args, **options))
            except NotInstalled as missing:
                pytest.skip(str(missing))

        yield start


@pytest.fixture
def connect():
    """`connect(server, player)` is that player's program; without a player it is anonymous."""
    clients = []

    def client(server, player=None, *, token=None):
        clients.append(Client(server.url, issue_token(player, "Test") if player else token))
        return clients[-1]

    yield client
    for each in clients:
        each.close()


@pytest.fixture(scope="session")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        pytest.skip("Chromium is not on PATH.")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=_NETWORK_NAME)
        yield chromium
        chromium.close()


@pytest.fixture
def open_page(browser, transactional_db):
    """`open_page(server, player, **context_options)` is a new browser. A script error fails the test."""
    contexts, errors = [], []

    def note(message):
        # A 4xx or a dropped socket is logged too, and is often what a test is about.
        if message.type == "error" and not message.text.startswith(("Failed to load resource", "WebSocket")):
            errors.append(message.text)

    def page(server, player=None, **options):
        context = browser.new_context(base_url=server.url, **options)
        contexts.append(context)
        context.on("weberror", lambda error: errors.append(str(error.error)))
        context.on("console", note)
        if player:
            client = DjangoClient()
            client.force_login(player)
            name = django_settings.SESSION_COOKIE_NAME
            context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": server.url}])
        return context.new_page()

    yield page
    for context in contexts:
        context.close()
    assert errors == []

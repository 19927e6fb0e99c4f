"""Fixtures for all tests. Real servers open the tests' own database, so the ORM can set the scene."""

import gc
import threading
import time
from contextlib import ExitStack
from itertools import count

import pytest
from django.conf import settings as django_settings
from django.db import connections
from django.test import Client as DjangoClient
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings
from playwright.sync_api import expect, sync_playwright
from rest_framework.test import APIClient

from accounts.credentials.tokens import issue_token
from accounts.models import Player
from daily import days
from games.player.playing import warm_up
from infra import clock
from infra import rate_limits as limiters
from infra.shared_counts import shared_counts
from leaderboards import sections
from leaderboards.actions import points
from scripts.chromium import find_chromium
from tests import factories
from tests.accounts.passwords import PASSWORD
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

_MIDNIGHT_MARGIN_SECONDS = 60


def pytest_collection_finish():
    """As in a server, the collector then runs less often, and skips the modules that are loaded."""
    gc.freeze()
    gc.set_threshold(10_000)


def pytest_report_collectionfinish(config):
    """`-q` hides the header in which pytest-randomly names its seed."""
    seed = config.getoption("randomly_seed", None)
    return [] if seed is None else [f"To repeat this order: --randomly-seed={seed}"]


@pytest.fixture(autouse=True)
def _names_start_afresh(monkeypatch):
    monkeypatch.setattr(factories, "_numbers", count(1))


@pytest.fixture(autouse=True)
def _within_one_day():
    """No test starts just before midnight. Real servers read the real clock, so waiting is the only way."""
    left = (days.closes_at(clock.today()) - clock.now()).total_seconds()
    if left < _MIDNIGHT_MARGIN_SECONDS:
        time.sleep(max(0, left))


@pytest.fixture
def rate_limits(settings):
    """Switches the limits on, with nothing counted yet."""
    settings.RATE_LIMITS = True
    limiters._in_this_process.storage.reset()
    if settings.REDIS_URL:
        shared_counts(settings.REDIS_URL).attempt(lambda counts: counts.storage.reset())


@pytest.fixture
def quick_hashes(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@pytest.fixture
def small_sections(monkeypatch):
    """A handful of players then split a board's sections, and take several slices to settle."""
    monkeypatch.setattr(sections, "LARGEST", 4)
    monkeypatch.setattr(points, "SLICE", 2)


@pytest.fixture
def alice(db, quick_hashes):
    return Player.objects.create_user("alice", PASSWORD, email="alice@example.org")


@pytest.fixture
def api(db):
    """`api(player)` or `api(token=...)` is a program; `api()` is an anonymous one."""

    def client(player=None, *, token=None, **environ):
        token = issue_token(player, "Test") if player else token
        return APIClient(**environ, **({"HTTP_AUTHORIZATION": f"Bearer {token}"} if token else {}))

    return client


@pytest.fixture
def visit(db):
    """`visit(player)` is a browser that is logged in."""

    def client(player=None, **options):
        browser = DjangoClient(**options)
        if player:
            browser.force_login(player)
        return browser

    return client


@pytest.fixture(scope="session")
def _shared_server(django_db_setup):
    warm_up()  # Or the first hint would wait for the compiler.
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
def new_site(tmp_path):
    """The environment of an embedded site that has never been started."""
    return {"SPIDERETTE_DATA_DIR": tmp_path / "data", "DATABASE_URL": "", "REDIS_URL": ""}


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
    warm_up()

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
    path = find_chromium()
    if path is None:
        pytest.skip("Chromium is not on PATH.")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=_NETWORK_NAME)
        yield chromium
        chromium.close()


@pytest.fixture
def open_page(browser, transactional_db):
    """`open_page(server, player, **context_options)` is a new browser. A script error fails the test.

    It has no service worker unless the test asks with `service_workers="allow"`.
    """
    contexts, errors = [], []

    def note(message):
        # A 4xx or a dropped socket is logged too, and is often what a test is about.
        if message.type == "error" and not message.text.startswith(("Failed to load resource", "WebSocket")):
            errors.append(message.text)

    def page(server, player=None, **options):
        context = browser.new_context(base_url=server.url, **{"service_workers": "block"} | options)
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

import secrets

import pytest
from django.test import Client
from rest_framework.test import APIClient

from accounts.models import Player
from accounts.tokens import issue_token
from tests.accounts.passwords import PASSWORD


@pytest.fixture(autouse=True)
def _quick_hashes(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@pytest.fixture
def alice(db):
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
        browser = Client(**options)
        if player:
            browser.force_login(player)
        return browser

    return client


@pytest.fixture
def throttled(settings):
    """Switches limits on, and gives fresh addresses, since counts outlive a test."""
    settings.RATE_LIMITS = True
    return lambda: f"2001:db8:{secrets.token_hex(2)}:{secrets.token_hex(2)}::1"

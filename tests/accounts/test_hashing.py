import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher

from accounts.models import Player
from tests import factories
from tests.accounts.passwords import PASSWORD


@pytest.fixture
def quick_hashes():
    """These tests want the real ones."""


def test_a_new_password_is_hashed_with_argon2id(api):
    api().post("/api/v1/accounts/", {"username": "ada", "password": PASSWORD})
    assert Player.objects.get().password.startswith("argon2$argon2id$")


def test_an_older_hash_logs_in_and_leaves_other_browsers_logged_in(api, visit):
    player = factories.account("ada")
    player.password = PBKDF2PasswordHasher().encode(PASSWORD, "a-salt-of-release-one", iterations=1000)
    player.save()
    browser = visit(player)
    assert api().post("/api/v1/tokens/", {"username": "ada", "password": PASSWORD}).status_code == 201
    assert browser.get("/api/v1/me/").json()["name"] == "ada"

from unittest import mock

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher

from accounts.credentials.hashers import Argon2Hasher
from accounts.models import Player
from accounts.passwords import check_login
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


@pytest.mark.parametrize("name", ["ada", "pupil", "nobody", "no\x00body"])
def test_a_wrong_login_costs_one_hash_whether_or_not_the_name_exists(db, name):
    factories.account("ada", password=PASSWORD)
    factories.account("pupil")
    with (
        mock.patch.object(Argon2Hasher, "encode", return_value="") as encode,
        mock.patch.object(Argon2Hasher, "verify", return_value=False) as verify,
    ):
        assert check_login(name, "a guess", "127.0.0.1") is None
    assert encode.call_count + verify.call_count == 1


@pytest.mark.parametrize("name", ["veteran", "ada", "pupil", "nobody"])
def test_with_a_password_from_1_0_on_the_site_every_refusal_costs_one_hash_of_each_kind(db, name):
    factories.account("ada", password=PASSWORD)
    factories.account("pupil")
    older = PBKDF2PasswordHasher().encode(PASSWORD, "a-salt-of-release-one", iterations=1000)
    Player.objects.filter(pk=factories.account("veteran").pk).update(password=older)
    with (
        mock.patch.object(Argon2Hasher, "encode", return_value="") as encode,
        mock.patch.object(Argon2Hasher, "verify", return_value=False) as verify,
        mock.patch.object(PBKDF2PasswordHasher, "encode", return_value="") as encode_older,
    ):
        assert check_login(name, "a guess", "127.0.0.1") is None
    assert (encode.call_count + verify.call_count, encode_older.call_count) == (1, 1)
    assert (check_login(name, PASSWORD, "127.0.0.1") is None) == (name in ("pupil", "nobody"))

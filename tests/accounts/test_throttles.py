from collections import Counter
from itertools import count
from unittest import mock

import pytest

from accounts.entry.login_links import code_of
from accounts.models import Player
from infra.rate_limits import RateLimit, network_of
from tests import factories
from tests.accounts.passwords import ANOTHER, PASSWORD
from tests.clubs.scenes import club_of
from tests.factories import login_link
from tests.processes import free_port
from tests.races.scenes import lobby
from tests.tournaments.scenes import upcoming

pytestmark = pytest.mark.django_db


@pytest.fixture
def name():
    return Player.objects.create_superuser("owner", PASSWORD).username


@pytest.fixture
def throttled(rate_limits):
    """Switches the limits on. Each call gives an address on another network."""
    numbers = count(1)
    return lambda: f"2001:db8:{next(numbers)}::1"


def log_in(client, door, name, password):
    if door == "api":
        return client.post("/api/v1/tokens/", {"username": name, "password": password}, "application/json")
    return client.post(f"/{door}/login/", {"login": name, "username": name, "password": password})


@pytest.mark.parametrize("door", ["accounts", "admin", "api"])
def test_guesses_at_any_door_close_all_of_them_for_that_address_only(visit, throttled, name, door):
    guesser = visit(REMOTE_ADDR=throttled())
    for guess in range(10):
        assert "Too many" not in log_in(guesser, door, name.upper() if guess % 2 else name, ANOTHER).text
    for each in ("accounts", "admin", "api"):
        assert "Too many wrong passwords" in log_in(guesser, each, name, PASSWORD).text
    assert int(log_in(guesser, "accounts", name, PASSWORD)["Retry-After"]) > 0
    assert log_in(visit(REMOTE_ADDR=throttled()), door, name, PASSWORD).status_code in (201, 302)


def test_guesses_from_many_addresses_are_stopped_too(visit, throttled, name):
    for _ in range(20):
        guesser = visit(REMOTE_ADDR=throttled())
        assert {log_in(guesser, "api", name, ANOTHER).status_code for _ in range(10)} == {401}
    assert log_in(visit(REMOTE_ADDR=throttled()), "api", name, ANOTHER).status_code == 429


def test_right_passwords_are_not_held_against_anyone(visit, throttled, name):
    owner = visit(REMOTE_ADDR=throttled())
    assert {log_in(owner, "api", name, PASSWORD).status_code for _ in range(15)} == {201}


def test_the_throttle_holds_while_redis_is_down(visit, throttled, name, settings):
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}/0"
    guesser = visit(REMOTE_ADDR=throttled())
    answers = [log_in(guesser, "api", name, password).status_code for password in [PASSWORD] + [ANOTHER] * 11]
    assert answers == [201] + [401] * 10 + [429]


def test_with_limits_off_nothing_is_throttled(visit, name):
    assert {log_in(visit(), "api", name, ANOTHER).status_code for _ in range(12)} == {401}


def test_a_school_of_300_behind_one_address_has_room_for_all_that_one_pupil_does(visit, throttled):
    school, teacher = throttled(), factories.account()
    club, room, cup = club_of(teacher), lobby(teacher), upcoming(teacher)
    slip = code_of(login_link(factories.account(), "Ada"))
    with mock.patch.object(RateLimit, "count", autospec=True, side_effect=RateLimit.count) as counted:
        # The pupil changes computers once, and mistypes twice.
        for pupil in (visit(REMOTE_ADDR=school), visit(REMOTE_ADDR=school)):
            assert pupil.post("/accounts/name/", {"display_name": "Ada"}).status_code == 302
        form = {"username": "ada", "password1": PASSWORD, "password2": PASSWORD}
        assert pupil.post("/accounts/signup/", form).status_code == 302
        pupil.logout()
        logins = [log_in(pupil, "accounts", "ada", typed) for typed in (ANOTHER, ANOTHER, PASSWORD)]
        slips = [pupil.post("/enter/", {"code": typed}) for typed in (slip[::-1], slip[1:], slip)]
        assert [answer.status_code for answer in logins + slips] == [200, 200, 302] * 2
        for joined in (club, room, cup):
            assert pupil.get("/join/", {"code": joined.code}, follow=True).status_code == 200
        assert pupil.post("/api/v1/clubs/join/", {"code": club.code}, "application/json").status_code == 200

    used = Counter(call.args[0] for call in counted.call_args_list if call.args[1] == network_of(school))
    assert len(used) == 7
    assert [limit.name for limit, times in used.items() if 300 * times > limit.rate.amount] == []

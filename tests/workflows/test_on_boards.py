"""Boards follow players as they sign up, log in, are banned and leave."""

from functools import partial

import pytest

from accounts.models import Player
from daily.models import Attempt
from games.models import Game
from leaderboards.audit import check_boards
from leaderboards.models import POINTS
from tests import factories
from tests.daily.scenes import MODE, at, attempt, board, finish, places, resigned, won
from tests.factories import account
from tests.threads import at_once
from workflows.banning import ban, unban
from workflows.deleting import delete_account
from workflows.merging import merge_guest
from workflows.naming import rename, sign_up
from workflows.voiding import set_voided

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("quick_hashes", "small_sections")]

DAY = f"daily/2026-03-02/{MODE}/"
ALL_TIME = f"all-time/{MODE}/"


def join(guest, name):
    return sign_up(name, "a long walk home", visitor=guest, client="127.0.0.1")


def test_a_guest_sees_where_they_would_stand_and_signing_up_keeps_it_even_days_later():
    guest = factories.guest()
    with at("2026-03-02T12:00"):
        won(account("member"), hints=1)
        won(guest)
    POINTS.finish()
    assert places(DAY) == [(1, "member")]
    assert (board(DAY, guest)["own"]["rank"], board(DAY, guest)["own"]["player_kind"]) == (1, "guest")

    join(guest, "ada")

    assert places(DAY) == [(1, "ada"), (2, "member")]
    assert sorted(places("streaks/")) == [(1, "ada"), (1, "member")]
    POINTS.finish()
    assert places(ALL_TIME, "points") == [(1, "ada", 100), (2, "member", 40)]


def test_logging_in_hands_a_guests_attempts_to_the_account():
    guest, ada = factories.guest(), account("ada")
    with at("2026-03-02T12:00"):
        won(guest)
        unfinished = attempt(guest, "spiderette-2")
        merge_guest(guest, ada)
        assert attempt(ada, "spiderette-2") == unfinished
    assert places(DAY) == [(1, "ada")]
    assert not Player.objects.filter(kind="guest").exists()


@pytest.mark.parametrize("guest_first", [True, False])
def test_of_two_attempts_the_accounts_stays_ranked_and_the_guests_becomes_practice(guest_first):
    guest, ada = factories.guest(), account("ada")
    with at("2026-03-02T09:00" if guest_first else "2026-03-02T11:00"):
        guests = won(guest, ms_each=500)
    with at("2026-03-02T10:00"):
        accounts = won(ada)
    POINTS.finish()

    merge_guest(guest, ada)
    POINTS.finish()

    guests.refresh_from_db()
    assert places(DAY, "game") == [(1, "ada", accounts.pk)]
    assert places(ALL_TIME, "points", "days") == [(1, "ada", 40, 1)]
    assert (guests.player, guests.kind, guests.known_deal) == (ada, "practice", True)
    assert check_boards() == []


def test_a_later_attempt_that_is_still_open_goes_on_as_practice():
    guest, ada = factories.guest(), account("ada")
    with at("2026-03-02T09:00"):
        resigned(ada)
    with at("2026-03-02T10:00"):
        later = attempt(guest)
        merge_guest(guest, ada)
    with at("2026-03-04T10:00"):
        assert finish(Game.objects.get(pk=later.pk)).status == "won"
    assert places(DAY, "status") == [(1, "ada", "resigned")]


def test_a_ban_strikes_a_player_from_every_board_and_unbanning_brings_them_back():
    cheat = account("cheat")
    with at("2026-03-02T12:00"):
        won(cheat)
        won(account("honest"), hints=1)
    POINTS.finish()
    boards = (DAY, f"{DAY}?by=time", f"{DAY}?by=clean", ALL_TIME, "streaks/")
    before = [board(each) for each in boards]

    ban(cheat)
    assert not any("cheat" in str(board(each)) for each in boards)
    assert places(DAY) == [(1, "honest")]

    unban(cheat)
    POINTS.finish()
    assert [board(each) for each in boards] == before


def test_a_deleted_account_keeps_its_place_without_its_name():
    leaver = account("leaver")
    with at("2026-03-02T12:00"):
        won(leaver)
        resigned(account("stayer"))
    POINTS.finish()

    delete_account(leaver)

    assert places(ALL_TIME, "player_kind", "points") == [
        (1, leaver.username, "deleted", 100),
        (2, "stayer", "account", 10),
    ]
    assert "leaver" not in str(board(DAY))
    assert check_boards() == []


def test_a_stale_guest_leaves_nothing_behind():
    guest = factories.guest()
    won(guest)
    delete_account(guest)
    assert [model.objects.count() for model in (Player, Game, Attempt)] == [0, 0, 0]


@pytest.mark.django_db(transaction=True)
def test_everything_at_once_neither_deadlocks_nor_miscounts():
    guests = [factories.guest() for _ in range(2)]
    banned, renamed, voided = players = [account() for _ in range(3)]
    with at("2026-03-01T12:00"):
        old = [won(player) for player in (*players, *guests)]
    with at("2026-03-02T12:00"):
        modes = ("spiderette-1", "spiderette-2")
        endings = [
            partial(finish, attempt(each, mode))
            for each, mode in zip([*players, *guests], modes * 3, strict=False)
        ]
        at_once(
            *endings,
            *(partial(join, guest, name) for guest, name in zip(guests, ("ada", "bob"), strict=True)),
            partial(ban, banned),
            partial(rename, renamed, "renamed"),
            partial(set_voided, old[players.index(voided)], True),
            POINTS.finish,
        )
    assert check_boards() == []
    assert sorted(days for *_, days in places("streaks/", "days")) == [1, 2, 2, 2]

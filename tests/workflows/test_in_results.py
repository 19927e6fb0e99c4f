"""What happens to a player, as the other players see it on boards and in races."""

import pytest

from accounts.entry.guests import STALE_AFTER
from accounts.models import Player
from tests.accounts.passwords import PASSWORD
from tests.daily.scenes import places, won
from tests.factories import account, ago, guest
from tests.races.scenes import finished, table
from workflows.deleting import delete_account
from workflows.jobs import delete_stale_guests

pytestmark = pytest.mark.django_db


def test_a_guests_daily_and_race_follow_them_into_an_account(visit, alice):
    visitor = guest()
    won(visitor)
    race = finished(visitor, account("bob"))
    assert places() == []
    browser = visit(visitor)
    browser.post("/accounts/login/", {"login": "alice", "password": PASSWORD})
    browser.post("/accounts/guest-games/", {"mine": "yes"})
    assert places() == [(1, "alice")]
    assert table(race, "rank", "player") == [(1, "alice"), (2, "bob")]
    assert not Player.objects.filter(kind="guest").exists()


def test_deleting_the_winner_changes_nobodys_rank(alice):
    bob = account("bob")
    won(alice), won(bob, ms_each=2000)
    race = finished(alice, bob)
    delete_account(alice)
    assert alice.username.startswith("Deleted-")
    assert places() == table(race, "rank", "player") == [(1, alice.username), (2, "bob")]


def test_a_stale_guest_stays_in_the_standings_of_their_race(alice):
    visitor = guest()
    won(visitor)
    race = finished(visitor, alice)
    Player.objects.update(seen_at=ago(days=STALE_AFTER.days + 1))
    assert delete_stale_guests()
    assert table(race, "rank", "player") == [(1, visitor.username), (2, "alice")]
    assert [game.kind for game in visitor.games.all()] == ["race"]


def test_the_board_follows_the_operators_decisions(visit, alice):
    suspect, _ = won(alice), won(account("bob"), ms_each=2000)
    operator = visit(Player.objects.create_superuser("admin"))
    for page, row, do, undo in [
        ("games/game", suspect, "void", "restore"),
        ("accounts/player", alice, "ban", "unban"),
    ]:
        operator.post(f"/admin/{page}/", {"action": do, "_selected_action": row.pk})
        assert places() == [(1, "bob")]
        operator.post(f"/admin/{page}/", {"action": undo, "_selected_action": row.pk})
        assert places() == [(1, "alice"), (2, "bob")]

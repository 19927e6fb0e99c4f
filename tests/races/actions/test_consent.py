"""Nobody is rated on terms that they did not accept, or in their absence."""

import pytest

from races.actions import lobbies, quick_match
from races.actions.rematches import rematch
from races.models import Race, Seat
from tests import factories
from tests.factories import account, ago, guest
from tests.races.scenes import MODE, age, counting_down, finished, game_of, lobby, refusal, seen, table

pytestmark = pytest.mark.usefixtures("still_clock")


def started(race, host):
    factories.stock(MODE)
    lobbies.start(race.pk, host)
    return race


def rated(race):
    return {name for name, is_rated in table(race, "player", "rated") if is_rated}


def goes_away(race, player):
    Seat.objects.filter(race=race, player=player).update(held_until=ago(seconds=1))


@pytest.mark.parametrize(
    "change", [{"rated": True}, {"time_limit": 10}, {"mode": "spiderette-2"}, {"clean_play": True}]
)
def test_a_change_of_terms_leaves_a_rival_unrated_until_they_mark_ready(change):
    host, rival = account("host"), account("rival")
    race = lobby(host, rival, rated="rated" not in change)
    lobbies.set_ready(race.pk, rival, True)
    lobbies.change_options(race.pk, host, **change)
    assert rated(race) == set()
    lobbies.set_ready(race.pk, rival, True)
    assert rated(race) == {"host", "rival"}


def test_the_lobby_shows_who_will_be_rated_and_the_start_keeps_to_it():
    host, early, absent, late, visitor = *map(account, ("host", "early", "absent", "late")), guest()
    race = lobby(host, early)
    lobbies.change_options(race.pk, host, rated=True, time_limit=10)
    for player in (absent, late, visitor):
        lobbies.join(race.pk, player)
    goes_away(race, absent)
    assert rated(race) == {"host", "late"}
    assert rated(started(race, host)) == {"host", "late"}


def test_a_race_with_one_willing_player_rates_nobody():
    host = account()
    race = lobby(host, account())
    lobbies.change_options(race.pk, host, rated=True)
    assert not seen(started(race, host)).rated


def test_a_request_for_a_rematch_lapses_when_its_player_goes_away():
    ann, bob = account("ann"), account("bob")
    race = finished(ann, bob, rated=True)
    factories.stock(MODE)
    following = rematch(race.pk, ann)
    goes_away(following, ann)
    rematch(race.pk, bob)
    assert seen(age(following, seconds=3)).phase == "lobby"
    assert (table(following, "player", "ready"), seen(following).host) == ([("bob", True)], "bob")

    rematch(race.pk, ann)
    assert seen(age(following, seconds=3)).phase == "countdown"
    assert rated(following) == {"ann", "bob"}


@pytest.mark.parametrize("still_ready", [True, False])
def test_a_player_who_left_a_rematch_gets_no_game_when_the_host_starts_it(still_ready):
    everyone = ann, bob, cy = account("ann"), account("bob"), account("cy")
    race = finished(*everyone)
    for player in everyone:
        following = rematch(race.pk, player)
    lobbies.set_ready(following.pk, cy, still_ready)
    goes_away(following, cy)
    assert table(started(following, ann), "player") == [("ann",), ("bob",)]
    assert (bob.games.count(), cy.games.count()) == (2, 1)


def test_a_host_cannot_start_a_rematch_that_the_only_rival_has_left():
    ann, bob = account(), account()
    race = finished(ann, bob)
    following = rematch(race.pk, ann)
    goes_away(rematch(race.pk, bob), bob)
    assert refusal(started, following, ann) == "too_few_players"


def test_a_rematch_waits_a_minute_for_its_only_player():
    ann = account("ann")
    following = rematch(finished(ann, account()).pk, ann)
    goes_away(following, ann)
    assert table(age(following, seconds=50), "player", "ready") == [("ann", True)]


def test_a_rematch_does_not_start_if_someone_goes_during_its_pause():
    ann, bob = account(), account()
    race = finished(ann, bob, rated=True)
    factories.stock(MODE)
    following = rematch(race.pk, ann)
    rematch(race.pk, bob)
    goes_away(age(following, seconds=3), ann)
    assert (seen(following).phase, seen(following).countdown_in_ms) == ("lobby", None)


def test_leaving_a_finished_race_or_staying_away_withdraws_its_rematch():
    ann, bob = account(), account()
    race = finished(ann, bob)
    rematch(race.pk, ann)
    lobbies.leave(race.pk, ann)
    assert seen(race).rematch is None
    following = rematch(race.pk, ann)
    lobbies.advance_lobby(age(following, minutes=7).pk)
    assert seen(race).rematch is None


def test_asking_for_a_rematch_accepts_only_the_terms_of_the_race_before():
    ann, bob = account(), account()
    race = finished(ann, bob)
    following = rematch(race.pk, ann)
    lobbies.change_options(following.pk, ann, rated=True)
    lobbies.set_ready(following.pk, ann, True)
    rematch(race.pk, bob)
    assert (rated(following), seen(following).countdown_in_ms) == (set(), None)


@pytest.mark.parametrize(
    ("kind", "public", "listed"), [("private", True, True), ("private", False, False), ("quick", True, False)]
)
def test_a_rematch_is_private_unless_its_room_was_public(kind, public, listed):
    ann = account()
    race = finished(ann, account(), public=public)
    Race.objects.update(kind=kind)
    assert rematch(race.pk, ann).public is listed


def test_leaving_in_the_countdown_resigns_and_shows_no_card_early(client):
    ann, bob = account("ann"), account("bob")
    race = counting_down(ann, bob, rated=True)
    client.force_login(bob)
    assert client.post(f"/api/v1/races/{race.pk}/leave/").status_code == 204
    game = client.get(f"/api/v1/games/{game_of(race, bob).pk}/").json()
    assert (game["status"], game["columns"], game["sealed"]) == ("resigned", [], True)
    age(race, seconds=4)
    factories.win(game_of(race, ann), ms_each=10)
    assert [(name, change > 0) for name, change in table(race, "player", "rating_change")] == [
        ("ann", True),
        ("bob", False),
    ]


def test_seeking_another_mode_does_not_resign_a_quick_match_that_has_just_begun():
    ann, bob = account(), account()
    race = counting_down(ann, bob)
    lobbies.leave_lobby(race.pk, ann)
    quick_match.seek(ann, "spider-1")
    assert not game_of(race, ann).finished

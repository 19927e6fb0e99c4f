"""A declared bot is labelled, has its own boards, and meets people only where they allow it."""

import pytest

from accounts.models import Player
from clubs.actions.joining import join as join_club
from leaderboards.models import POINTS
from races.actions import lobbies, quick_match
from races.models import Rating
from spiderette_site.audit import faults
from tests.accounts.passwords import PASSWORD
from tests.clubs.scenes import club_of
from tests.daily import scenes as daily
from tests.factories import account, ahead, guest
from tests.races.scenes import MODE, finished, lobby, refusal, table
from tests.tournaments import scenes as cups
from tournaments.actions import entering, organising
from workflows.declaring import declare_bot
from workflows.deleting import delete_account
from workflows.merging import merge_guest

pytestmark = pytest.mark.django_db


@pytest.fixture
def bot():
    declare_bot(player := account("hal"))
    return player


def test_an_account_declares_itself_with_its_password_or_as_it_signs_up(api, alice):
    assert api(alice).post("/api/v1/me/bot/", {"password": PASSWORD}).json()["kind"] == "bot"
    api().post("/api/v1/accounts/", {"username": "hal", "password": PASSWORD, "bot": True})
    assert api().get("/api/v1/players/hal/").json()["bot"]


def test_it_is_too_late_after_a_ranked_game_even_one_played_as_a_guest(api, quick_hashes):
    daily.attempt(person := account()), daily.attempt(visitor := guest())
    assert refusal(declare_bot, person) == "already_ranked"
    body = {"username": "hal", "password": PASSWORD, "bot": True}
    assert api(visitor).post("/api/v1/accounts/", body).json()["code"] == "already_ranked"
    assert Player.objects.get(pk=visitor.pk).is_guest


def test_a_bot_is_on_boards_of_its_own(bot, client):
    daily.won(bot), daily.won(account("ann"), ms_each=2000)
    with daily.at(ahead(days=2)):
        POINTS.finish()
        delete_account(bot)
        assert list(faults()) == []
    for board in (f"daily/today/{MODE}/", f"all-time/{MODE}/", "streaks/"):
        assert daily.places(board) == [(1, "ann")]
        assert daily.places(f"{board}?bots=true") == [(1, bot.username)]
    assert bot.username in client.get("/leaderboards/", {"bots": "true"}).text


def test_a_bot_races_people_only_where_the_host_allows_it_and_is_never_rated(bot):
    ann, bob = account(), account()
    assert refusal(quick_match.seek, bot, MODE) == refusal(lobbies.join, lobby(ann).pk, bot) == "no_bots"
    assert refusal(lobbies.change_options, lobby(bot, ann).pk, bot, bots=False) == "bots_seated"
    race = finished(ann, bot, bob, rated=True, bots=True)
    assert table(race, "player_kind", "rated") == [("account", True), ("bot", False), ("account", True)]
    assert {each.player for each in Rating.objects.all()} == {ann, bob}


def test_a_bot_joins_a_tournament_only_while_its_organiser_allows_it(bot):
    assert refusal(entering.join, cups.upcoming().pk, bot) == "no_bots"
    cup = cups.upcoming(bot, bots=True)
    assert cup.entrants.count() == 1
    organising.edit(cup.pk, cup.organiser, bots=False)
    assert cup.entrants.count() == 0


def test_declaring_gives_up_the_seats_taken_as_a_person():
    person = account()
    race, cup = lobby(account(), person), cups.upcoming(person)
    declare_bot(person)
    assert (race.seats.count(), cup.entrants.count()) == (1, 0)


def test_clubs_and_a_guests_games_stay_with_people(bot):
    club = club_of(owner := account())
    assert (refusal(join_club, club, bot), refusal(declare_bot, owner)) == ("no_bots", "in_a_club")
    daily.attempt(visitor := guest())
    merge_guest(visitor, bot)
    assert (bot.games.count(), visitor.games.count()) == (0, 1)

"""A club's days and seasons, across a month's end. A win among two is worth 100 points, and the loss 10."""

import random
from datetime import UTC, datetime, timedelta
from io import StringIO

import pytest
from django.core.management import call_command

from accounts.models import Player
from clubs.actions import joining
from clubs.models import RECOUNT, Membership
from games.models import Game
from infra import clock
from leaderboards.clubs import actions
from leaderboards.models import ClubResult, SeasonTotals
from tests import factories
from tests.clubs.scenes import act, champions, club_of, day, faults, people, read, season, send, table
from tests.daily import scenes
from tests.daily.scenes import MODE, at, attempt, finish, resigned, won
from tests.races.scenes import finished
from tests.threads import at_once
from workflows.banning import ban, unban
from workflows.clubs import change_season, edit_club, leave_club, remove_member
from workflows.deleting import delete_account
from workflows.merging import merge_guest
from workflows.voiding import set_race_voided, set_voided

pytestmark = pytest.mark.django_db

LAST_BUT_ONE, LAST, FIRST, SECOND = (f"2027-{each}T12:00" for each in ("01-30", "01-31", "02-01", "02-02"))


@pytest.fixture(autouse=True)
def _audited(db):
    yield
    assert faults() == []


@pytest.fixture
def january():
    """Bob beats Ada on both of its last days."""
    ada, bob = people("ada", "bob")
    with at(LAST_BUT_ONE):
        club = club_of(ada, bob)
    wins = []
    for moment in (LAST_BUT_ONE, LAST):
        with at(moment):
            wins.append(won(bob))
            resigned(ada)
    return club, ada, bob, wins


def test_a_day_ranks_members_among_themselves_guests_included():
    ada, bob, cy, outsider = people("ada", "bob", "cy", "outsider")
    club = club_of(ada, bob, cy, guest := factories.guest())
    won(outsider, ms_each=100)
    games = [won(guest, ms_each=500), won(ada), resigned(bob, moves=20), resigned(cy, moves=20)]

    assert day(club) == [(1, guest.username, 100), (2, "ada", 80), (3, "bob", 10), (3, "cy", 10)]
    board = read(club, f"daily/today/{MODE}/", bob)
    assert (board["count"], board["own"]["player"], board["own"]["moves"]) == (4, "bob", 20)
    assert not any(game.pk in str(board) + str(read(club, "today/")) for game in games)
    with at(factories.ahead(days=2)):
        assert table(club, f"daily/{games[0].deal.challenge.date}/{MODE}/", "game") == [
            (game.pk,) for game in games
        ]


def test_today_says_who_has_played_how_they_did_and_who_has_not():
    ada, bob, cy, dee = people("ada", "bob", "cy", "dee")
    club = club_of(ada, bob, cy, dee)
    win, loss = won(ada), resigned(bob, moves=20)
    resigned(ada, mode="spiderette-2")
    attempt(cy)

    today = read(club, "today/", bob)

    lines = [(each["rank"], each["player"], each["points"], each["playing"]) for each in today["today"]]
    assert lines == [(1, "ada", 110, []), (2, "bob", 10, []), (None, "cy", 0, [MODE])]
    assert today["today"][0]["results"][0] == {
        "mode": MODE,
        "rank": 1,
        "score": win.score,
        "progress": 100,
        "time_ms": win.elapsed_ms,
    }
    assert today["own_today"]["results"] == [
        {"mode": MODE, "rank": 2, "score": None, "progress": loss.progress, "time_ms": loss.progress_ms}
    ]
    assert (today["yet_to_play"], today["own_season"]["rank"], today["applications"]) == (["dee"], 2, None)


def test_a_result_says_where_it_stands_in_each_club():
    ada, bob, cy = people("ada", "bob", "cy")
    family, office = club_of(ada, bob, name="Family"), club_of(cy, bob, name="Office")
    won(ada), resigned(bob, moves=20), resigned(cy)
    assert scenes.board(f"daily/today/{MODE}/me/", bob)["clubs"] == [
        {"club": family.pk, "name": "Family", "rank": 2, "players": 2, "points": 10},
        {"club": office.pk, "name": "Office", "rank": 1, "players": 2, "points": 70},
    ]


def test_a_season_ends_with_its_month_and_has_its_champion_once_the_last_attempt_must_be_over(january):
    club, ada, bob, _ = january
    with at("2027-01-31T23:59"):
        late = attempt(ada, "spiderette-2")
        attempt(bob, "spiderette-2")
    with at("2027-02-01T00:30"):
        finish(late)
        won(ada)
        assert (champions(club), read(club, "seasons/2027-01/")["over"]) == ({}, False)
        assert season(club) == [(1, "ada", 40)]
    with at("2027-02-01T01:00"):
        # With no worker, the reader ends Bob's attempt.
        assert season(club, "2027-01") == [(1, "bob", 210), (2, "ada", 120)]
        assert champions(club) == {"2027-01": ["bob"]}
        for month in ("2026-12", "2027-03", "soon"):
            assert send(ada, f"clubs/{club.pk}/seasons/{month}/", "get").status_code == 404


def test_a_month_ends_at_the_sites_midnight(settings):
    settings.TIME_ZONE = "Pacific/Auckland"
    with at("2027-01-31T10:30"):
        club = club_of(ada := factories.account("ada"))
        won(ada)
    with at("2027-01-31T12:00"):
        assert (champions(club), season(club)) == ({"2027-01": ["ada"]}, [])


def test_those_who_tie_share_the_title():
    ada, bob = people("ada", "bob")
    with at(LAST):
        club = club_of(ada, bob)
        won(ada), won(bob)
    with at(FIRST):
        assert champions(club) == {"2027-01": ["ada", "bob"]}


def test_joining_counts_from_that_day_on(january):
    club, *_ = january
    cy = factories.account("cy")
    with at(LAST_BUT_ONE):
        won(cy, ms_each=10)
    with at(LAST):
        won(cy, ms_each=10)
        joining.add_members(club, cy)
        assert day(club, "2027-01-30") == [(1, "bob", 100), (2, "ada", 10)]
        assert season(club) == [(1, "bob", 170), (2, "cy", 100), (3, "ada", 20)]


def test_leaving_changes_the_season_under_way_and_no_past_one(january):
    club, ada, bob, _ = january
    with at(FIRST):
        won(bob), won(ada, ms_each=2000)
        assert season(club) == [(1, "bob", 100), (2, "ada", 40)]
    with at(SECOND):
        assert act(bob, club, "leave") == 204
        assert season(club) == day(club, "2027-02-01") == [(1, "ada", 40)]
        assert season(club, "2027-01") == [(1, "bob", 200), (2, "ada", 20)]
        assert champions(club) == {"2027-01": ["bob"]}

        joining.add_members(club, bob)
        resigned(bob)
        assert season(club) == [(1, "ada", 40), (2, "bob", 10)]
        assert season(club, "2027-01") == [(1, "bob", 200), (2, "ada", 20)]


def test_a_void_corrects_a_past_season_even_after_its_player_has_left(january):
    club, _, bob, wins = january
    with at(SECOND):
        assert champions(club) == {"2027-01": ["bob"]}
        leave_club(club.pk, bob)
        for win in wins:
            set_voided(win, True)
        assert (season(club, "2027-01"), champions(club)) == ([(1, "ada", 20)], {"2027-01": ["ada"]})
        set_voided(wins[0], False)
        assert season(club, "2027-01") == [(1, "bob", 100), (2, "ada", 20)]


def test_a_ban_takes_a_member_off_every_table_until_it_is_lifted(january):
    club, _, bob, _ = january
    with at(FIRST):
        ban(bob)
        assert (champions(club), table(club, "members/", "player")) == ({"2027-01": ["ada"]}, [("ada",)])
        unban(bob)
        assert season(club, "2027-01") == [(1, "bob", 200), (2, "ada", 20)]


@pytest.mark.parametrize("make", [factories.account, factories.guest])
def test_a_deleted_champion_keeps_the_title_under_no_name(make):
    ada, gone = factories.account("ada"), make()
    with at(LAST):
        club = club_of(ada, gone)
        won(gone), resigned(ada)
    with at(FIRST):
        won(gone), resigned(ada)
        is_guest = gone.is_guest
        delete_account(gone)
        name = Player.objects.get(pk=gone.pk).username
        assert name.startswith("Guest-" if is_guest else "Deleted-")
        assert season(club, "2027-01") == [(1, name, 100), (2, "ada", 10)]
        assert season(club) == [(1, "ada", 10)]
        assert Game.objects.filter(player=gone).count() == (1 if is_guest else 2)


def test_a_guest_on_whom_no_past_season_rests_is_erased_whole():
    club = club_of(ada := factories.account("ada"), guest := factories.guest())
    won(ada), resigned(guest)
    assert season(club)[0] == (1, "ada", 100)
    delete_account(guest)
    assert (season(club), Player.objects.count()) == ([(1, "ada", 40)], 1)


def test_logging_in_carries_a_guests_points_and_title_to_the_account():
    ada, bob = people("ada", "bob")
    guest = factories.guest()
    with at(LAST):
        club = club_of(ada, guest)
        won(guest), resigned(ada)
    with at(FIRST):
        joining.add_members(club, bob)
        won(guest), resigned(bob)
        assert champions(club) == {"2027-01": [guest.username]}
        merge_guest(guest, bob)
        assert (champions(club), season(club)) == ({"2027-01": ["bob"]}, [(1, "bob", 10)])
        assert not Player.objects.filter(kind="guest").exists()


def test_a_choice_of_modes_applies_to_this_season_and_later_ones(january):
    club, ada, bob, _ = january
    with at(FIRST):
        won(bob), won(ada, "spiderette-2")
        assert send(ada, f"clubs/{club.pk}/", "patch", modes=["Spiderette-2 "]).json()["modes"] == [
            "spiderette-2"
        ]
        assert (season(club), day(club)) == ([(1, "ada", 40)], [(1, "bob", 40)])
        assert season(club, "2027-01") == [(1, "bob", 200), (2, "ada", 20)]
    with at("2027-04-01T12:00"):
        won(bob), resigned(ada, mode="spiderette-2")
        assert season(club) == [(1, "ada", 10)]
        assert champions(club) == {"2027-02": ["ada"], "2027-01": ["bob"]}


def test_head_to_head_counts_dailies_and_races_that_stand(january):
    club, ada, bob, _ = january
    with at(FIRST):
        resigned(ada), resigned(bob)
        finished(ada, bob, rated=True)
        set_race_voided(finished(bob, ada), True)
        record = read(club, "members/BOB/")
        assert record["dailies"] == {"ahead": 0, "level": 1, "behind": 2}
        assert record["races"] == {"ahead": 1, "level": 0, "behind": 0}
        assert [each["outcome"] for each in record["latest"]] == ["level", "behind", "behind"]
        first, second = read(club, "members/")["results"]
        assert (first["player"], first["provisional"], first["rating"] > second["rating"]) == (
            "ada",
            True,
            True,
        )
        assert (second["dailies"], second["races"]) == (record["dailies"], record["races"])
    with at("2027-03-02T12:00"):
        assert read(club, "members/")["results"][1]["dailies"] == {"ahead": 0, "level": 1, "behind": 0}


def test_long_tables_come_in_pages_with_ones_own_row():
    players = scenes.crowd(52)
    club = club_of(*players)
    for path in (f"daily/today/{MODE}/", "seasons/current/", "members/"):
        first, second = read(club, path, players[-1]), read(club, f"{path}?page=2")
        assert (first["count"], first["next"].endswith("page=2"), second["next"]) == (52, True, None)
        assert len({row["player"] for row in first["results"] + second["results"]}) == 52
        assert path == "members/" or first["own"] == second["results"][-1]
    assert read(club, "today/", players[-1])["own_today"]["player"] == players[-1].username


def test_the_worker_counts_in_slices_with_no_reader(january, monkeypatch):
    monkeypatch.setattr(actions, "BOARDS_AT_A_TIME", 1)
    _, ada, bob, _ = january
    while RECOUNT.do_next_slice():
        assert faults() == []
    assert SeasonTotals.objects.get().totals == [[bob.pk, 200, 2, 2], [ada.pk, 20, 2, 0]]


def test_a_changed_season_is_added_up_in_slices_whatever_happens_meanwhile(monkeypatch):
    monkeypatch.setattr(actions, "BOARDS_AT_A_TIME", 1)
    ada, bob = people("ada", "bob")
    with at("2027-01-04T12:00"):
        club = club_of(ada, bob)
    for number in (4, 5, 6):
        with at(f"2027-01-0{number}T12:00"):
            scenes.won(ada)
    with at("2027-01-06T13:00"):
        RECOUNT.finish()
        change_season(club.pk, ada, present=True, best=1)
        assert not SeasonTotals.objects.exists()
        RECOUNT.do_next_slice()
        assert SeasonTotals.objects.get().totals[0][2] == 1
        scenes.resigned(bob)
        change_season(club.pk, ada, present=True, best=2)
        while RECOUNT.do_next_slice():
            assert faults() == []
        lines = SeasonTotals.objects.get().totals
        assert [(line[0], line[2]) for line in lines] == [(ada.pk, 3), (bob.pk, 1)]


def test_the_audit_finds_and_mends_a_wrong_result_and_a_wrong_total(january):
    club, *_ = january
    with at(FIRST):
        before = season(club, "2027-01")
        ClubResult.objects.filter(key__lt=0).first().delete()
        assert [fault.split(": ")[1][:10] for fault in faults()] == ["its boards", "its season"]
        call_command("audit", "--mend-boards", stdout=(output := StringIO()))
        assert output.getvalue().count(f"Mended: Club {club.pk}") == 2
        assert season(club, "2027-01") == before


def test_after_any_history_the_tables_are_what_the_rules_give(monkeypatch):
    monkeypatch.setattr(actions, "BOARDS_AT_A_TIME", 2)
    owner, *others = players = people(*"abcde")
    start = datetime(2027, 1, 28, 12, tzinfo=UTC)
    with at(start):
        club = club_of(owner, *others[:2])
    joined = {each: start.date() for each in players[:3]}
    counted, games = {1: joined, 2: joined}, []
    for number in range(8):
        with at(start + timedelta(days=number)):
            if clock.today().day == 1:
                counted[1] = dict(joined)
            games += [resigned(each, moves=random.choice([0, 8, 16])) for each in random.sample(players, 3)]
            if (player := random.choice(others)) in joined:
                remove_member(club.pk, owner, player)
                del joined[player]
            else:
                joining.add_members(club, player)
                joined[player] = clock.today()
            set_voided(random.choice(games), random.random() < 0.5)
            if random.random() < 0.5:
                season(club)
    expected = {1: {}, 2: {}}
    standing = list(Game.objects.filter(voided=False))
    for when in {game.starts_at.date() for game in standing}:
        since = counted[when.month]
        field = [
            game for game in standing if game.starts_at.date() == when >= since.get(game.player, when.max)
        ]
        for game in field:
            behind = sum(
                (other.progress, -other.progress_ms) < (game.progress, -game.progress_ms) for other in field
            )
            totals, name = expected[when.month], game.player.username
            totals[name] = totals.get(name, 0) + 10 + 60 * behind // max(len(field) - 1, 1)
    with at("2027-02-20T12:00"):
        assert {
            month: dict(table(club, f"seasons/2027-0{month}/", "player", "points")) for month in (1, 2)
        } == expected


@pytest.mark.django_db(transaction=True)
def test_endings_joins_removals_and_readers_at_one_instant_lose_nothing():
    ada, bob, cy, dee = players = people("ada", "bob", "cy", "dee")
    club = club_of(ada, bob, cy)
    games = [attempt(each) for each in players]
    at_once(
        *(lambda game=game: factories.play(game, ["resign"]) for game in games[:2] + games[3:]),
        lambda: joining.add_members(club, dee),
        lambda: remove_member(club.pk, ada, cy),
        lambda: edit_club(club.pk, ada, [MODE]),
        *[lambda: actions.recount_if_asked([club.pk])] * 2,
    )
    assert season(club) == [(1, "ada", 10), (1, "bob", 10), (1, "dee", 10)]
    assert (len(RECOUNT.subjects()), Membership.objects.count()) == (0, 3)

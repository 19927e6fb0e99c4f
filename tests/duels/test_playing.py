"""A duel from its challenge to its result, through the API."""

import pytest

from duels import jobs
from duels.actions import endings
from duels.audit import check_duels
from duels.models import Duel
from games.models import Deal, Game
from tests import factories as make
from tests.clubs.scenes import called, people
from tests.daily.scenes import MODE, finish
from tests.duels.scenes import begin, call, challenge, decided, ending, give_up, refusal, seek, seen, win
from workflows.voiding import set_voided


@pytest.fixture(autouse=True)
def _audited(clock):
    yield
    assert list(check_duels()) == []


def test_two_guests_duel_by_a_link_and_have_one_rematch():
    ada, bob = make.guest(), make.guest()
    make.stock(MODE)
    duel = call(ada, "duels/", mode=MODE).json()
    path = f"duels/{duel['id']}/"
    assert (duel["phase"], duel["remaining_ms"], duel["by"]) == ("open", 3 * 86_400_000, "score")
    assert call(None, path, "get").json()["your_turn"]

    games = [call(each, f"{path}attempt/").json() for each in (ada, bob, bob)]
    assert [(each["kind"], each["remaining_ms"]) for each in games] == [("duel", 900_000)] * 3
    assert games[0]["commitment"] == games[1]["commitment"]
    assert games[1]["id"] == games[2]["id"]
    assert not games[0]["rules"]["hints"]
    assert refusal(call(ada, f"{path}rematch/")) == (409, "duel_not_finished")
    finish(Game.objects.get(player=bob))
    call(ada, f"games/{games[0]['id']}/resign/")

    (over,) = call(ada, "duels/", "get").json()["results"]
    assert (over["phase"], over["winner"]) == ("finished", bob.username)
    assert over["tally"] == {"won": 0, "lost": 1, "drawn": 0}
    assert call(ada, f"games/{games[1]['id']}/proof/", "get").status_code == 200
    again = [call(each, f"{path}rematch/").json() for each in (ada, bob, ada)]
    assert len({each["id"] for each in again}) == 1
    assert (again[1]["challenger"], again[1]["tally"]["won"]) == (ada.username, 1)


@pytest.mark.parametrize(("by", "winner"), [("score", "tidy"), ("time", "quick")])
def test_the_challenger_chooses_whether_score_or_time_decides(by, winner):
    tidy, quick = people("tidy", "quick")
    duel = challenge(tidy, quick, by=by)
    win(duel, tidy, ms_each=2000), win(duel, quick, wasted=2)
    assert ending(duel, tidy) == ("finished", winner)


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"days": 0}, 400),
        ({"days": 15}, 400),
        ({"by": "luck"}, 400),
        ({"opponent": "bob", "anyone": True}, 400),
        ({"opponent": "ada"}, 400),
        ({"opponent": " "}, 400),
        ({"opponent": "nobody"}, 404),
        ({"opponent": " @BOB ", "days": "14"}, 201),
    ],
)
def test_a_challenge_is_read_as_people_type_it_or_refused(body, status):
    ada, _ = people("ada", "bob")
    assert call(ada, "duels/", mode=MODE, **body).status_code == status


def test_a_challenge_takes_no_deal_until_somebody_plays_and_waits_when_none_is_ready():
    ada, bob = people("ada", "bob")
    duel = challenge(ada)
    assert refusal(call(bob, f"duels/{duel.pk}/attempt/")) == (503, "no_deal_ready")
    assert refusal(call(bob, "duels/", mode=MODE, anyone=True)) == (503, "no_deal_ready")
    assert list(Duel.objects.values_list("opponent")) == [(None,)]


def test_an_attempt_begun_before_the_deadline_gets_its_whole_time(clock):
    ada, bob = people("ada", "bob")
    duel = challenge(ada, bob, days=1)
    loss = give_up(duel, ada, moves=5)
    clock.wait(hours=23, minutes=59)
    game = begin(duel, bob)
    clock.wait(minutes=14)
    jobs.end_overdue_duels()
    assert ending(duel, ada) == ("open", None)
    assert refusal(call(bob, f"games/{loss.pk}/proof/", "get")) == (403, "sealed")
    finish(game)
    assert ending(duel, ada) == ("finished", "bob")


@pytest.mark.parametrize("by_worker", [True, False])
def test_deadlines_that_pass_while_the_site_is_down_are_applied_as_of_their_time(clock, by_worker):
    ada, bob = people("ada", "bob")
    ignored, forfeited, abandoned = (challenge(ada, bob) for _ in range(3))
    win(ignored, ada), give_up(forfeited, bob), give_up(abandoned, bob)
    game = begin(abandoned, ada)
    make.play(game, game.deal.line[:20])
    clock.wait(days=5)
    if by_worker:
        jobs.end_overdue_duels()
        assert not Duel.objects.open().exists()
    assert refusal(call(bob, f"duels/{ignored.pk}/attempt/")) == (409, "duel_over")
    assert [ending(each, ada) for each in (ignored, forfeited, abandoned)] == [
        ("lapsed", None),
        ("finished", "bob"),
        ("finished", "ada"),
    ]
    assert all(duel.ended_at <= duel.over_by for duel in Duel.objects.all())


def test_a_seeker_takes_the_oldest_waiting_duel_but_never_their_own(clock):
    ada, bob = people("ada", "bob")
    give_up(first := seek(ada), ada)
    clock.wait(seconds=1)
    second = seek(ada)
    assert seek(ada) == second != first
    give_up(second, ada)
    assert seek(bob) == first


def test_a_void_gives_the_duel_to_the_other_player_until_it_is_undone():
    ada, bob = people("ada", "bob")
    duel = decided(ada, bob)
    for voided, winner in ((True, "bob"), (False, "ada")):
        set_voided(ada.games.get(), voided)
        assert ending(duel, ada) == ("finished", winner)


def test_a_duel_that_nobody_takes_costs_at_most_one_deal_and_then_drops_out_of_sight(clock):
    ada = make.account()
    _unplayed, played = challenge(ada), challenge(ada)
    win(played, ada)
    clock.wait(days=2, hours=13)
    assert [endings.warn_of_deadlines() for _ in range(2)] == [True, False]
    clock.wait(days=1)
    assert [each["phase"] for each in call(ada, "duels/", "get").json()["results"]] == ["lapsed"] * 2
    clock.wait(days=7)
    endings.delete_unplayed()
    assert call(ada, "duels/", "get").json()["results"] == []
    assert (list(Duel.objects.all()), Deal.objects.exclude(claimed_at=None).count()) == ([played], 1)


def test_a_chosen_name_shows_only_once_its_player_has_accepted():
    ada, bob = people("ada", "bob")
    duel = challenge(called(ada, "Ada L"), called(bob, "Robert"))
    assert [each["display_name"] for each in seen(duel, ada)["results"]] == ["Ada L", "bob"]
    begin(duel, bob)
    assert [each["display_name"] for each in seen(duel, ada)["results"]] == ["Ada L", "Robert"]


def test_the_audit_finds_a_wrong_winner():
    decided(*people("ada", "bob"))
    Duel.objects.update(outcome="draw")
    assert len(list(check_duels())) == 1
    Duel.objects.update(outcome="challenger")


def test_a_duels_page_says_to_send_the_link_and_later_that_the_clock_is_running(visit):
    duel = challenge(player := make.account())
    assert "Now send your link." in visit(player).get(duel.get_absolute_url()).text
    begin(duel, player)
    page = visit(player).get(duel.get_absolute_url()).text
    assert ("its clock is running" in page, "The clock starts when" in page) == (True, False)

import pytest

from games.deals.claiming import claim_fair_deal, claim_practice_deal
from games.deals.planning import awaited_work, graded_work
from games.deals.pool import FAIR, pool
from games.deals.stocks import Kind, Stock
from games.deals.waiting import MANY_TAKEN, NoDealReady, Priority, open_requests, waiting_if_no_deal
from games.models import Deal, DealRequest
from games.play.endings import resign
from games.play.practice import practise
from games.play.start import create_game, create_games
from tests import factories as make
from tests.races import scenes as races

pytestmark = pytest.mark.django_db

MODE = "spiderette-1"


@pytest.fixture(autouse=True)
def _usual_pool(settings, time_machine):
    settings.POOL_SIZE = 20
    time_machine.move_to(make.ago(seconds=0), tick=False)


def ungraded(copies=1):
    return make.stock(copies=copies, difficulty="", win_rate=0)


def served(claim, *args, **options):
    """Whether the claim got a deal. If not, it is left waiting."""
    with waiting_if_no_deal():
        return bool(claim(*args, **options))
    return False


def compete(priority, *players, **options):
    terms = {"sealed_until": make.ahead(hours=1), "player_ids": [player.pk for player in players], **options}
    requester = f"{priority.name} {terms['player_ids']}"
    return served(claim_fair_deal, MODE, "", priority=priority, requester=requester, **terms)


def who_has_had(count):
    player = make.account()
    create_games([player.pk] * count, make.dealt())
    return player


def test_practice_takes_an_ungraded_deal_and_leaves_the_graded_ones():
    make.stock(copies=5)
    deal = ungraded()
    assert practise(make.account(), MODE).deal == deal
    assert not served(practise, make.account(), MODE)


def test_a_competition_never_takes_a_deal_that_is_ungraded_or_too_hard():
    ungraded()
    too_hard = make.stock(difficulty="hard", win_rate=0.1)
    assert not compete(Priority.SCHEDULED)
    assert practise(make.account(), MODE, "hard").deal == too_hard


def test_practice_leaves_a_reserve_which_races_may_use_up():
    make.stock(copies=4)
    assert [served(claim_practice_deal, MODE, 1, "easy") for _ in range(2)] == [True, False]
    assert [compete(Priority.MATCH) for _ in range(4)] == [True, True, True, False]


def test_a_waiting_daily_or_tournament_comes_before_a_race():
    assert not compete(Priority.MATCH)
    assert not compete(Priority.SCHEDULED)
    make.stock()
    assert [compete(Priority.MATCH), compete(Priority.SCHEDULED)] == [False, True]
    make.stock()
    assert compete(Priority.MATCH)
    assert open_requests() == []


def test_whoever_has_taken_fewest_is_served_first_until_they_stop_asking():
    keen, newcomer = who_has_had(2), make.account()
    assert not served(practise, newcomer, MODE)
    ungraded(2)
    assert [served(practise, keen, MODE) for _ in range(2)] == [True, False]
    DealRequest.objects.update(at=make.ago(seconds=10))
    assert served(practise, keen, MODE)


def test_a_player_who_asks_in_a_loop_leaves_deals_for_everyone_else():
    looping = who_has_had(MANY_TAKEN)
    ungraded(12)
    make.stock(copies=4)
    assert [served(practise, looping, MODE) for _ in range(3)] == [True, True, False]
    assert [compete(Priority.MATCH, looping, for_bots=True) for _ in range(2)] == [True, False]
    assert awaited_work() is None
    assert served(practise, make.account(), MODE)
    assert compete(Priority.MATCH, looping, make.account())


def test_a_player_who_has_taken_many_is_still_served_in_the_end(monkeypatch):
    monkeypatch.setattr("games.deals.planning.short_stocks", list)
    make.stock(copies=5)
    make.stock(difficulty="medium")
    assert not served(claim_practice_deal, MODE, who_has_had(MANY_TAKEN).pk, "medium")
    assert graded_work() == Stock(MODE, Kind.FAIR, "medium")


def test_a_race_without_bots_leaves_the_deal_that_the_bots_have_played():
    played, other = make.stock(), make.stock()
    Deal.objects.filter(pk=other.pk).update(bot_games=None)
    assert compete(Priority.MATCH)
    assert pool().get(FAIR) == played


def test_a_refusal_is_recorded_although_its_request_is_rolled_back(api):
    host = make.account()
    room = races.lobby(host, make.account(), mode="spider-1")
    assert api(host).post(f"/api/v1/races/{room.pk}/start/").status_code == 503
    assert awaited_work() == Stock("spider-1", Kind.FAIR)


def test_a_damaged_deal_does_not_keep_its_stock_from_being_refilled():
    Deal.objects.filter(pk=ungraded().pk).update(salt="changed")
    assert not served(practise, make.account(), MODE)
    assert awaited_work() == Stock(MODE, Kind.UNGRADED)


def test_with_no_fresh_deal_of_a_grade_practice_reuses_one_that_the_player_has_never_had():
    player, old = make.account(), make.dealt(difficulty="medium")
    resign(create_game(make.account(), old))
    assert not served(practise, player, MODE, "hard")
    game = practise(player, MODE, "medium")
    assert (game.deal, game.known_deal) == (old, True)
    assert practise(make.account(), MODE, "medium").deal == old
    resign(game)
    with pytest.raises(NoDealReady):
        practise(player, MODE, "medium")


def test_a_deal_is_not_reused_while_a_competition_or_an_unfinished_game_seals_it():
    player, deal = make.account(), make.dealt()
    resign(create_game(make.account(), deal))
    Deal.objects.update(sealed_until=make.ahead(hours=1))
    assert not served(practise, player, MODE, "easy")
    Deal.objects.update(sealed_until=make.ago(hours=1))
    under_way = create_game(make.account(), deal)
    assert not served(practise, player, MODE, "easy")
    resign(under_way)
    assert served(practise, player, MODE, "easy")

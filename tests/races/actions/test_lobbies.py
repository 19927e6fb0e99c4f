import pytest

from games.deals.waiting import NoDealReady
from games.models import Deal, Game
from infra.problems import Problem
from races.actions import lobbies
from races.actions.rematches import rematch
from races.jobs import close_abandoned_lobbies
from races.models import Race
from tests import factories
from tests.factories import account, guest
from tests.races.scenes import MODE, age, counting_down, finished, game_of, lobby, refusal, seen, table

pytestmark = pytest.mark.usefixtures("still_clock")


def test_the_hosts_options_reach_every_game():
    ann, bob = account(), guest()
    race = counting_down(ann, bob, time_limit=120, clean_play=True)
    game = game_of(race, bob)
    assert (game.clean_play, (game.deadline - game.starts_at).seconds) == (True, 120)
    assert game.starts_at == game_of(race, ann).starts_at
    assert game.deal.sealed_until == game.deadline


def test_new_options_clear_ready_marks_and_a_usual_limit_follows_the_mode():
    ann, bob = account(), account()
    race = lobby(ann, bob)
    lobbies.set_ready(race.pk, bob, True)
    lobbies.change_options(race.pk, ann, mode=MODE)
    assert table(race, "ready") == [(False,), (True,)]
    lobbies.change_options(race.pk, ann, mode="spider-4")
    assert (seen(race).time_limit, table(race, "ready")) == (1800, [(False,), (False,)])


def test_only_the_host_starts_removes_and_sets_options():
    ann, bob = account("ann"), account()
    race = lobby(ann, bob)
    assert refusal(lobbies.start, race.pk, bob) == "not_host"
    assert refusal(lobbies.remove, race.pk, bob, "ann") == "not_host"
    assert refusal(lobbies.change_options, race.pk, bob, rated=True) == "not_host"
    assert refusal(lobbies.set_ready, race.pk, account(), True) == "not_seated"


def test_a_removed_player_cannot_come_back():
    ann, bob = account(), account("bob")
    race = lobby(ann, bob)
    lobbies.remove(race.pk, ann, "BOB")
    assert refusal(lobbies.join, race.pk, bob) == "removed"
    assert table(race, "player") == [(ann.username,)]


def test_nobody_joins_or_changes_terms_once_the_countdown_begins():
    ann = account()
    race = counting_down(ann, account())
    assert refusal(lobbies.join, race.pk, account()) == "race_started"
    assert refusal(lobbies.change_options, race.pk, ann, rated=True) == "race_started"


def test_the_hosts_role_passes_on_and_the_last_to_leave_closes_the_room():
    ann, bob, cat = account(), account("bob"), account()
    race = lobby(ann, bob, cat)
    lobbies.leave(race.pk, ann)
    assert seen(race).host == "bob"
    lobbies.leave(race.pk, bob)
    lobbies.leave(race.pk, cat)
    assert refusal(seen, race) == "not_found"


def test_a_host_who_is_long_away_gives_way_to_someone_present():
    ann, bob = account("ann"), account("bob")
    race = age(lobby(ann, bob), minutes=10)
    assert seen(race).host == "ann"
    bob.seats.update(present_until=factories.ahead(seconds=15), held_until=factories.ahead(seconds=15))
    assert seen(race).host == "bob"


def test_the_worker_closes_only_abandoned_lobbies():
    age(lobby(account()), minutes=40)
    kept = age(lobby(account()), minutes=20)
    close_abandoned_lobbies()
    assert list(Race.objects.all()) == [kept]


def test_a_code_is_read_as_people_type_it_and_lapses_with_the_race():
    race = lobby(account())
    assert lobbies.race_with_code(f" {race.code[:3].lower()}-{race.code[3:]} ", "") == race
    assert finished(account(), account()).code == ""
    assert refusal(lobbies.race_with_code, "", "") == "not_found"


def test_an_empty_pool_makes_a_rated_race_wait_and_reuses_nothing():
    ann, bob = account(), account()
    used = finished(ann, bob).deal
    factories.stock(win_rate=0)
    race = lobby(ann, bob, rated=True)
    with pytest.raises(NoDealReady) as waiting:
        lobbies.start(race.pk, ann)
    assert (waiting.value.status, seen(race).phase) == (503, "lobby")
    fresh = factories.stock()
    lobbies.start(race.pk, ann)
    assert game_of(race, bob).deal == fresh != used


def test_a_rematch_keeps_the_terms_the_host_and_the_tally():
    ann, bob = account("ann"), account("bob")
    first = age(finished(ann, bob, clean_play=True, time_limit=300), minutes=1)
    second = rematch(first.pk, bob)
    assert (seen(first).rematch, seen(second).countdown_in_ms) == (second.pk, None)
    assert rematch(first.pk, ann) == rematch(first.pk, ann) == second
    assert (seen(second).host, second.clean_play, second.time_limit) == ("ann", True, 300)
    assert table(second, "player", "tally") == [("bob", 0), ("ann", 1)]

    factories.stock()
    assert seen(age(second, seconds=3)).phase == "countdown"
    age(second, seconds=5)
    factories.win(game_of(second, ann), ms_each=10)
    lobbies.leave(second.pk, bob)
    assert table(second, "player", "tally") == [("ann", 2), ("bob", 0)]
    assert (Deal.objects.count(), Game.objects.count()) == (2, 4)


def test_a_rematch_that_everyone_left_can_be_asked_for_again():
    ann, bob = account(), account()
    race = finished(ann, bob)
    lobbies.leave(rematch(race.pk, ann).pk, ann)
    assert seen(race).rematch is None
    assert rematch(race.pk, bob).pk == seen(race).rematch


def test_a_rematch_is_for_those_who_finished_the_race():
    ann, bob = account(), account()
    assert refusal(rematch, counting_down(ann, bob).pk, ann) == "race_not_over"
    with pytest.raises(Problem, match="no seat"):
        rematch(finished(ann, bob).pk, account())


def test_a_class_of_forty_who_mistype_get_in_by_code_but_a_guesser_is_stopped(rate_limits, time_machine):
    time_machine.move_to(factories.ago(), tick=False)
    race, school = lobby(guest()), "192.0.2.40"
    for _ in range(40):
        assert refusal(lobbies.race_with_code, "000000", school) == "not_found"
        assert lobbies.race_with_code(race.code, school) == race
    guesses = range(lobbies.CODE_TRIES.rate.amount)
    assert "rate_limited" in [refusal(lobbies.race_with_code, "000000", school) for _ in guesses]


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_the_host_chooses_the_difficulty(api, difficulty):
    for grade in ("medium", "hard", "easy"):
        factories.stock(difficulty=grade)
    host = factories.account()
    race = lobby(host, factories.account(), difficulty=difficulty)
    assert api(host).get(f"/api/v1/races/{race.pk}/").json()["difficulty"] == difficulty
    lobbies.start(race.pk, host)
    assert host.games.get().deal.difficulty == difficulty

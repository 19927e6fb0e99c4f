"""The live and knockout formats, from the start to the podium."""

from games.deals.pool import pool
from games.deals.waiting import Priority, open_requests
from games.models import Game
from games.play.endings import expire_if_overdue
from tests import factories as make
from tests.tournaments import scenes
from tests.tournaments.scenes import give_up, players, seen, table, win
from tournaments import jobs
from tournaments.actions import entering, organising


def test_two_rounds_run_from_the_countdown_to_the_final_standings(clock):
    ann, bob, cy = players("ann", "bob", "cy")
    cup = scenes.begun(ann, bob, cy)
    assert (seen(cup).phase, seen(cup).round) == ("countdown", 1)
    clock.wait_for_cards(cup)
    first = win(cup, ann)
    win(cup, bob, ms_each=20)
    assert (seen(cup).phase, first.sealed) == ("playing", True)
    give_up(cup, cy)
    assert (seen(cup).phase, seen(cup).starts_in_ms) == ("break", 30_000)
    assert not Game.objects.get(pk=first.pk).sealed
    assert table(cup) == [(1, "ann", 100), (2, "bob", 70), (3, "cy", 10)]

    clock.wait_for_cards(cup)
    assert seen(cup).round == 2
    assert win(cup, bob).deal != first.deal
    win(cup, cy, ms_each=20)
    give_up(cup, ann)
    assert seen(cup).phase == "finished"
    assert table(cup) == [(1, "bob", 170), (2, "ann", 110), (3, "cy", 80)]
    assert [each.place for each in scenes.standings(cup)[0].rounds] == [2, 1]
    scenes.assert_sound()


def test_a_no_show_gets_nothing_and_is_no_player_in_a_round_that_nobody_wins(clock):
    ann, bob, absent = players("ann", "bob", "absent")
    cup = scenes.begun(ann, bob, absent, rounds=1)
    clock.wait_for_cards(cup)
    line = scenes.game_of(cup, ann).deal.line
    make.play(scenes.game_of(cup, ann), line[:-1], 10)
    make.play(scenes.game_of(cup, bob), line[:1], 10)
    clock.wait(minutes=10)
    assert table(cup) == [(1, "ann", 70), (2, "bob", 10), (3, "absent", 0)]
    assert scenes.standings(cup)[2].rounds[0].rank is None
    assert set(Game.objects.values_list("status", "elapsed_ms")) == {("expired", 600_000)}
    scenes.assert_sound()


def test_one_overdue_game_ends_the_whole_round_in_as_many_queries_for_any_field(
    clock, django_assert_num_queries, django_assert_max_num_queries
):
    def overdue_game(size):
        cup = scenes.begun(*(make.account() for _ in range(size)))
        clock.wait(minutes=11)
        return Game.objects.filter(competition=cup.pk).first()

    game = overdue_game(2)
    with django_assert_max_num_queries(40) as few:
        expire_if_overdue(game)
    game, count = overdue_game(30), len(few)
    with django_assert_num_queries(count):
        expire_if_overdue(game)
    assert not Game.objects.unfinished().exists()


def test_a_late_joiner_gets_the_running_round_on_its_clock_and_has_missed_the_ones_before(clock):
    ann, bob, late, later = players("ann", "bob", "late", "later")
    cup = scenes.begun(ann, bob)
    clock.wait_for_cards(cup)
    clock.wait(minutes=4)
    entering.join(cup.pk, late)
    assert scenes.game_of(cup, late).deadline == scenes.game_of(cup, ann).deadline
    assert scenes.game_of(cup, late).starts_at == scenes.game_of(cup, ann).starts_at
    for player in (ann, bob, late):
        win(cup, player)
    entering.join(cup.pk, later)
    assert (seen(cup, later).phase, seen(cup, later).game) == ("break", None)
    assert table(cup) == [(1, "ann", 40), (1, "bob", 40), (1, "late", 40), (4, "later", 0)]
    clock.wait_for_cards(cup)
    assert seen(cup, later).game
    scenes.assert_sound()


def test_a_round_ends_quietly_unless_someone_is_still_here(clock):
    ann, bob = players("ann", "bob")
    cup = scenes.begun(ann, bob)
    clock.wait_for_cards(cup)
    win(cup, ann)
    clock.wait_with_the_site_up(50)
    assert seen(cup).quiet_ends_in_ms is None
    clock.wait_with_the_site_up(15)
    assert 0 < seen(cup).quiet_ends_in_ms <= 30_000
    entering.say_still_here(cup.pk, bob)
    clock.wait_with_the_site_up(85)
    assert seen(cup).phase == "playing"
    clock.wait_with_the_site_up(5)
    assert seen(cup).phase == "break"
    scenes.assert_sound()


def test_a_round_waits_three_minutes_for_a_player_who_is_offline(clock):
    ann, bob, cy = players("ann", "bob", "cy")
    cup = scenes.begun(ann, bob, cy)
    clock.wait_for_cards(cup)
    win(cup, ann)
    clock.wait_with_the_site_up(170, offline=[bob])
    assert 0 < seen(cup).quiet_ends_in_ms <= 10_000
    clock.wait_with_the_site_up(10, offline=[bob])
    assert seen(cup).phase == "break"


def test_time_in_which_the_site_was_down_ends_no_round_quietly(clock):
    ann, bob = players("ann", "bob")
    cup = scenes.begun(ann, bob)
    clock.wait_for_cards(cup)
    win(cup, ann)
    clock.wait(minutes=3)
    clock.wait_with_the_site_up(10)
    assert (seen(cup).phase, seen(cup).quiet_ends_in_ms) == ("playing", None)


def test_an_empty_pool_delays_a_round_and_says_so(clock):
    cup = scenes.upcoming(*players("ann", "bob"))
    pool().delete()
    organising.start(cup.pk, cup.organiser)
    assert (seen(cup).phase, seen(cup).waiting_for_deal) == ("upcoming", True)
    assert [request.priority for request in open_requests()] == [Priority.SCHEDULED]
    make.stock()
    assert (seen(cup).phase, seen(cup).waiting_for_deal) == ("countdown", False)
    clock.wait(minutes=11)
    assert not seen(cup).waiting_for_deal
    clock.wait(minutes=5)
    make.stock(win_rate=0)
    assert (seen(cup).phase, seen(cup).waiting_for_deal) == ("break", True)
    make.stock()
    assert (seen(cup).phase, seen(cup).round) == ("countdown", 2)


def test_a_scheduled_tournament_runs_to_its_end_with_nobody_looking(clock):
    cup = scenes.upcoming(*players("ann", "bob"), starts_at=make.ahead(hours=1))
    assert pool().count() == 2
    for minutes in (60, 11, 1, 11):
        clock.wait(minutes=minutes)
        jobs.advance_tournaments()
    cup.refresh_from_db()
    assert (cup.ended_at is not None, cup.cancelled, cup.rounds.count()) == (True, False, 2)


def test_with_one_player_at_its_start_it_is_cancelled_and_uses_no_deal(clock):
    cup = scenes.upcoming(make.account(), starts_at=make.ahead(hours=1))
    clock.wait(hours=1)
    assert (seen(cup).phase, pool().count()) == ("cancelled", 2)


def test_one_that_its_organiser_never_starts_is_cancelled_after_30_days(clock):
    cup = scenes.upcoming(*players("ann", "bob"))
    clock.wait(days=29)
    assert seen(cup).phase == "upcoming"
    clock.wait(days=1)
    assert seen(cup).phase == "cancelled"


def test_leaving_resigns_keeps_the_results_and_can_be_taken_back(clock):
    ann, bob = players("ann", "bob")
    cup = scenes.begun(ann, bob, rounds=3)
    clock.wait_for_cards(cup)
    make.play(game := scenes.game_of(cup, ann), game.deal.line[:2], 10)
    entering.leave(cup.pk, ann)
    win(cup, bob)
    assert table(cup) == [(1, "bob", 100), (2, "ann", 10)]
    clock.wait_for_cards(cup)
    assert (seen(cup, ann).part, seen(cup, ann).game) == ("withdrawn", None)
    entering.join(cup.pk, ann)
    assert scenes.game_of(cup, ann).status == "playing"
    scenes.assert_sound()


def test_rounds_follow_their_modes_difficulty_and_clean_play(clock):
    ann, bob = players("ann", "bob")
    make.stock("spiderette-2", difficulty="easy")
    make.stock("spiderette-2", difficulty="hard")
    cup = scenes.begun(ann, bob, modes=["spiderette-2", "spiderette-1"], difficulty="hard", clean_play=True)
    game = scenes.game_of(cup, ann)
    assert (game.mode, game.deal.difficulty, game.clean_play, game.rules.hints) == (
        "spiderette-2",
        "hard",
        True,
        False,
    )
    clock.wait(minutes=11)
    clock.wait_for_cards(cup)
    assert (scenes.game_of(cup, ann).mode, scenes.game_of(cup, ann).deal.difficulty) == (
        "spiderette-1",
        "easy",
    )

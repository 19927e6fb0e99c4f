from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from accounts.models import Player
from tests import factories as make
from tests.tournaments import scenes
from tests.tournaments.scenes import players, seen
from tournaments import jobs
from tournaments.actions import organising
from tournaments.models import Tournament
from tournaments.queries import listed_tournaments

BERLIN = ZoneInfo("Europe/Berlin")


def berlin(day, hour=19, minute=0):
    """The clocks go forward at 02:00 on the 28th."""
    return datetime(2027, 3, day, hour, minute, tzinfo=BERLIN).astimezone(UTC)


def repeating(*entrants, starts_at=None, **terms):
    terms = {"repeat": "daily", "time_zone": "Europe/Berlin"} | terms
    return scenes.upcoming(*entrants, starts_at=starts_at or berlin(27), **terms)


def upcoming():
    return Tournament.objects.upcoming().get()


def test_the_next_one_keeps_its_local_time_across_a_change_of_clocks(clock):
    cup = repeating(*players("ann", "bob"))
    clock.go_to(berlin(27))
    assert seen(cup).next == upcoming().pk
    assert upcoming().starts_at == berlin(28) == datetime(2027, 3, 28, 17, tzinfo=UTC)
    assert (upcoming().name, upcoming().entrants.count()) == (cup.name, 0)
    assert upcoming().code != cup.code


def test_an_empty_one_moves_on_and_a_skipped_hour_does_not_shift_those_after_it(clock):
    cup = repeating(starts_at=berlin(27, 2, 30))
    for due, following in ((berlin(27, 2, 30), berlin(28, 3, 30)), (berlin(28, 3, 30), berlin(29, 2, 30))):
        clock.go_to(due)
        assert (seen(cup).phase, seen(cup).starts_at) == ("upcoming", following)
    assert Tournament.objects.count() == 1


def test_one_with_a_single_player_is_cancelled_and_the_series_goes_on(clock):
    cup = repeating(make.account(), public=True)
    clock.go_to(berlin(27))
    assert seen(cup).phase == "cancelled"
    assert list(listed_tournaments()) == [upcoming()]


def test_starting_early_leaves_the_next_one_at_its_usual_time(clock):
    cup = repeating(*players("ann", "bob"))
    organising.start(cup.pk, cup.organiser)
    assert (seen(cup).phase, upcoming().starts_at) == ("countdown", berlin(28))
    assert seen(cup).next == upcoming().pk


def test_a_weekly_open_one_closes_as_the_next_opens_and_its_link_outlives_an_empty_week(clock, client, api):
    cup = repeating(format="open", repeat="weekly", starts_at=berlin(15, 0))
    clock.go_to(berlin(15, 0))
    jobs.advance_tournaments()
    assert (upcoming().starts_at, upcoming().closes_at) == (berlin(22, 0), berlin(29, 0))
    clock.go_to(berlin(22, 0))
    jobs.advance_tournaments()
    jobs.maintain_calendar()
    this_week = Tournament.objects.get(starts_at=berlin(22, 0))
    assert client.get(cup.get_absolute_url()).url == this_week.get_absolute_url()
    assert client.get(f"/tournaments/{cup.pk}/projector/").url == f"/tournaments/{this_week.pk}/projector/"
    joined = api(make.account()).post("/api/v1/tournaments/join/", {"code": cup.code}).json()
    assert (joined["id"], joined["part"]) == (this_week.pk, "in")


def test_an_empty_series_stops_once_its_organiser_has_gone(clock):
    cup = repeating()
    Player.objects.filter(pk=cup.organiser_id).update(seen_at=make.ago(days=10))
    clock.go_to(berlin(27))
    assert seen(cup).phase == "cancelled"
    assert not Tournament.objects.upcoming().exists()


def test_a_new_site_has_a_daily_and_a_weekly_one_that_stay_off_once_cancelled(clock):
    jobs.maintain_calendar()
    jobs.advance_tournaments()
    now = {(each.format, each.repeat, seen(each).phase) for each in listed_tournaments()}
    assert now == {
        ("live", "daily", "upcoming"),
        ("open", "weekly", "playing"),
        ("open", "weekly", "upcoming"),
    }
    operator = Player.objects.create_superuser("keeper")
    for each in Tournament.objects.unfinished():
        organising.end_early(each.pk, operator, cancel=True)
    for _ in range(2):
        jobs.maintain_calendar()
    assert not Tournament.objects.unfinished().exists()

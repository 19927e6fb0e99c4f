from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import pytest
from dateutil.rrule import rrulestr
from django.test import Client
from icalendar import Calendar

from tests.tournaments import scenes
from tests.tournaments.scenes import players, seen
from tournaments.actions import entering, organising
from tournaments.actions.repeats import create_site_tournaments
from tournaments.models import Tournament

BERLIN = ZoneInfo("Europe/Berlin")


def berlin(day, hour=19, minute=0):
    """The clocks go forward at 02:00 on the 28th."""
    return datetime(2027, 3, day, hour, minute, tzinfo=BERLIN)


def repeating(*entrants, starts_at=None, **terms):
    terms = {"repeat": "daily", "time_zone": "Europe/Berlin"} | terms
    return scenes.upcoming(*entrants, starts_at=(starts_at or berlin(26)).astimezone(UTC), **terms)


def upcoming():
    return Tournament.objects.upcoming().get()


def download(cup):
    return Client().get(f"/tournaments/{cup.pk}/calendar.ics").content


def event_of(cup):
    (event,) = Calendar.from_ical(download(cup)).events
    return event


def first_dates(event, count=4):
    """The starts that a calendar program would show."""
    rule = rrulestr(event["rrule"].to_ical().decode(), dtstart=event.start)
    return [each for each in rule[:count] if each not in event.exdates]


def test_a_series_repeats_at_the_local_time_and_keeps_its_name_as_text(clock):
    cup = repeating(name="Cup; of, all\\ " + "杯" * 40)
    text, event = download(cup), event_of(cup)
    assert (str(event["summary"]), event["transp"]) == (cup.name, "OPAQUE")
    assert first_dates(event) == [berlin(day) for day in (26, 27, 28, 29)]
    assert [zone.tz_name for zone in Calendar.from_ical(text).timezones] == ["Europe/Berlin"]
    assert b"\r\nDTSTAMP:20270301T120000Z\r\n" in text
    assert all(len(line) <= 75 and b"\n" not in line for line in text.split(b"\r\n"))


def test_the_sequence_rises_with_each_change_and_is_the_same_from_every_repeat(clock):
    cup = repeating(*players("ann", "bob"))
    events = [event_of(cup)]
    organising.edit(cup.pk, cup.organiser, name="Renamed")
    events.append(event_of(cup))
    clock.go_to(berlin(26))
    seen(cup)
    following = upcoming()
    assert event_of(following)["sequence"] == events[-1]["sequence"]
    organising.edit(following.pk, cup.organiser, starts_at=berlin(27, 20))
    events.append(event_of(cup))
    assert first_dates(events[-1], 2) == [berlin(27, 20), berlin(28, 20)]
    organising.end_early(following.pk, cup.organiser, cancel=True)
    events.append(event_of(following))
    assert events[-1]["status"] == "CANCELLED"
    assert len({event["uid"] for event in events}) == 1
    sequences = [event["sequence"] for event in events]
    assert sequences == sorted(set(sequences))


def test_a_repeat_started_early_leaves_the_series_and_a_stopped_series_keeps_its_past(clock):
    field = players("ann", "bob")
    cup = repeating(*field)
    clock.go_to(berlin(26))
    seen(cup)
    early = upcoming()
    for player in field:
        entering.join(early.pk, player)
    clock.wait(hours=1)
    organising.start(early.pk, cup.organiser)
    assert first_dates(event_of(cup)) == [berlin(day) for day in (26, 28, 29)]
    alone = event_of(early)
    assert (alone.start, "rrule" in alone, alone["uid"] == event_of(cup)["uid"]) == (
        berlin(26, 20),
        False,
        False,
    )
    organising.end_early(upcoming().pk, cup.organiser, cancel=True)
    assert (first_dates(event_of(cup)), event_of(cup)["status"]) == ([berlin(26)], "CONFIRMED")


def test_a_skipped_hour_does_not_shift_the_series(clock):
    cup = repeating(starts_at=berlin(27, 2, 30))
    clock.go_to(berlin(27, 2, 30))
    assert seen(cup).starts_at == berlin(28, 3, 30)
    assert first_dates(event_of(cup))[-1] == berlin(30, 2, 30)


def test_a_single_tournament_in_the_doubled_hour_is_not_ambiguous(clock):
    second_time = datetime(2027, 10, 31, 1, 30, tzinfo=UTC)
    cup = scenes.upcoming(starts_at=second_time, time_zone="Europe/Berlin")
    assert b"\r\nDTSTART:20271031T013000Z\r\n" in download(cup)


def test_the_weekly_open_marks_nobody_busy_lasts_whole_days_and_links_to_the_present_week(clock):
    create_site_tournaments()
    first = Tournament.objects.get(format="open")
    event = event_of(first)
    assert (event["transp"], event["duration"].dt) == ("TRANSPARENT", timedelta(days=7))
    entering.join(first.pk, *players("ann"))
    clock.wait(days=8)
    present = seen(upcoming_open := Tournament.objects.upcoming().get(format="open"))
    assert present.phase == "playing"
    assert Client().get(urlsplit(event["url"]).path).url == upcoming_open.get_absolute_url()
    assert event_of(upcoming_open)["uid"] == event["uid"]


@pytest.mark.parametrize("format", ["live", "open"])
def test_two_sites_give_their_own_tournaments_different_uids(clock, format):
    uids = set()
    for _ in range(2):
        Tournament.objects.all().delete()
        create_site_tournaments()
        uids.add(event_of(Tournament.objects.get(format=format))["uid"])
    assert len(uids) == 2

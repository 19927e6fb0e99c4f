"""A tournament as files: an entry for a calendar, and its results for a spreadsheet."""

from collections.abc import Iterator
from datetime import timedelta

from django.utils.translation import gettext as _
from icalendar import STATUS, Calendar, Event

from infra import clock
from infra.database import consistent_read
from infra.problems import Problem
from tournaments.models import Tournament
from tournaments.standings import field_of, full_standings, ranked, round_table

_ROUND_COLUMNS = ("rank", "points", "status", "progress", "moves", "score", "seconds")


def calendar_entry(tournament: Tournament, url: str) -> bytes:
    """One that repeats is one entry for the whole series, at its local time."""
    if tournament.starts_at is None:
        raise Problem(
            "not_scheduled",
            _("This tournament has no starting time: it waits for its organiser."),
            status=409,
        )
    rounds = len(tournament.modes)
    longest = timedelta(seconds=rounds * tournament.round_seconds + (rounds - 1) * tournament.break_seconds)
    event = Event.new(
        uid=f"{tournament.series}@spiderette",
        stamp=clock.now(),
        sequence=tournament.notices.count(),
        summary=tournament.name,
        description=url,
        url=url,
        start=tournament.starts_at.astimezone(tournament.zone),
        end=(tournament.closes_at or tournament.starts_at + longest).astimezone(tournament.zone),
        status=STATUS.CANCELLED if tournament.cancelled else STATUS.CONFIRMED,
    )
    if tournament.repeat:
        event.add("rrule", {"freq": tournament.repeat})
    calendar = Calendar()
    calendar.add("prodid", "-//Spiderette//Tournaments//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    first_day = tournament.starts_at.date() - timedelta(days=1)
    calendar.add_missing_timezones(first_date=first_day, last_date=first_day + timedelta(days=5 * 365))
    return bytes(calendar.to_ical())


def result_rows(tournament: Tournament) -> Iterator[list[object]]:
    """A heading, and then a row for each player."""
    with consistent_read():
        field = field_of(tournament)
        standings = full_standings(ranked(tournament), field)
        rounds = {
            each.number: {row.player: row for row in round_table(tournament, each, field).table.rows}
            for each in tournament.rounds.all()
        }
    by_round = (f"round_{number}_{name}" for number in rounds for name in _ROUND_COLUMNS)
    yield ["rank", "player", "name", "points", "rank_sum", *by_round]
    for standing in standings:
        cells: list[object] = [standing.rank, standing.player, standing.display_name]
        cells += [standing.points, standing.rank_sum]
        for row in (rows.get(standing.player) for rows in rounds.values()):
            if row is None or row.missed:
                cells += [None, 0, "voided" if row and row.voided else "missed", None, None, None, None]
            else:
                cells += [
                    row.rank,
                    row.points,
                    row.status,
                    row.progress,
                    row.moves,
                    row.score,
                    row.elapsed_ms / 1000,
                ]
        yield cells

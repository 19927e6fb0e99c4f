"""A tournament as files: an entry for a calendar, and its results for a spreadsheet."""

from collections.abc import Iterator
from datetime import timedelta

from icalendar import Calendar, Event

from infra import clock
from infra.problems import Problem
from tournaments.models import Tournament
from tournaments.standings import full_standings, ranked, round_table

_ROUND_COLUMNS = ("rank", "points", "status", "progress", "moves", "score", "seconds")


def calendar_entry(tournament: Tournament, url: str) -> bytes:
    """One that repeats is one entry for the whole series, at its local time."""
    if tournament.starts_at is None:
        raise Problem(
            "not_scheduled", "This tournament has no starting time: it waits for its organiser.", status=409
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
        status="CANCELLED" if tournament.cancelled else "CONFIRMED",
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
    rounds = {
        each.number: {row.player: row for row in round_table(tournament, each).table.rows}
        for each in tournament.rounds.all()
    }
    by_round = (f"round_{number}_{name}" for number in rounds for name in _ROUND_COLUMNS)
    yield ["rank", "player", "points", "rank_sum", *by_round]
    for standing in full_standings(ranked(tournament)):
        cells: list[object] = [standing.rank, standing.player, standing.points, standing.rank_sum]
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

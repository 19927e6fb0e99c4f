"""A tournament's results as rows for a spreadsheet."""

from collections.abc import Iterator

from infra.database import consistent_read
from tournaments.models import Tournament
from tournaments.standings import field_of, full_standings, ranked, round_table

_ROUND_COLUMNS = ("rank", "points", "status", "progress", "moves", "score", "seconds")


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
    deciding = ("round_reached", "left") if tournament.is_knockout else ()
    yield ["rank", "player", "name", "points", "rank_sum", *by_round, *deciding]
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
        yield [*cells, standing.reached, int(standing.withdrawn)] if deciding else cells

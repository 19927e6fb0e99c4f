"""A tournament's results as rows for a spreadsheet."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from games.history.spreadsheet_terms import headings, value_terms
from infra.database import consistent_read
from infra.spreadsheets import Term
from tournaments.models import Tournament
from tournaments.standings import field_of, full_standings, ranked_entrants, round_table

_ROUND_COLUMNS = ("rank", "points", "status", "progress", "moves", "score", "seconds")


def result_rows(tournament: Tournament) -> Iterator[list[object]]:
    """Yields the column headings, and then a row for each player."""
    with consistent_read():
        field = field_of(tournament)
        standings = full_standings(ranked_entrants(tournament), field)
        rounds = {
            each.number: {row.player: row for row in round_table(tournament, each, field).table.rows}
            for each in tournament.rounds.all()
        }
    by_round = (heading for number in rounds for heading in _round_headings(number))
    deciding = ("round_reached", "left") if tournament.is_knockout else ()
    yield [*headings("rank", "player", "name", "points", "rank_sum"), *by_round, *headings(*deciding)]
    terms = value_terms()
    for standing in standings:
        cells: list[object] = [standing.rank, standing.player, standing.display_name]
        cells += [standing.points, standing.rank_sum]
        for row in (rows.get(standing.player) for rows in rounds.values()):
            if row is None or row.missed:
                why = terms["voided" if row and row.voided else "missed"]
                cells += [None, 0, why, None, None, None, None]
            else:
                figures = [row.progress, row.moves, row.score, row.elapsed_ms / 1000]
                cells += [row.rank, row.points, terms[row.status], *figures]
        yield [*cells, standing.reached, int(standing.withdrawn)] if deciding else cells


def _round_headings(number: int) -> Iterator[Term]:
    for column in headings(*_ROUND_COLUMNS):
        label = _("Round %(number)s: %(column)s") % {"number": number, "column": column.label}
        yield Term(f"round_{number}_{column}", label)

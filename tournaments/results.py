"""Reads a tournament's results as plain rows, and scores them."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import QuerySet

from games.engine import Status
from games.results import Figures, key_by_time
from tournaments.models import Result, Tournament
from tournaments.scoring import Score, score_by_points, score_knockout


class ResultRow(NamedTuple):
    round: int
    entrant: int
    game: str
    voided: bool
    figures: Figures

    @property
    def key(self) -> int | None:
        """`None` for a missed round, which a voided result also is."""
        return None if self.voided or not self.figures.moves else key_by_time(self.figures)


def read_results(tournament: Tournament, results: QuerySet[Result]) -> list[ResultRow]:
    """Those that count. In an open tournament that is only once the game is over."""
    results = results.filter(entrant__removed=False, entrant__player__is_active=True)
    if tournament.is_open:
        results = results.exclude(game__status=Status.PLAYING.value)
    figures = (f"game__{name}" for name in Figures._fields)
    rows = results.values_list("round__number", "entrant", "game", "voided", "game__voided", *figures)
    return [ResultRow(*row[:3], row[3] or row[4], Figures._make(row[5:])) for row in rows]


def scores_of(tournament: Tournament) -> dict[int, Score]:
    """By entrant id, for those who count. A live round counts once it has ended."""
    entrants = list(tournament.entrants.counted().values_list("pk", flat=True))
    keys: defaultdict[int, dict[int, int | None]] = defaultdict(dict)
    for row in read_results(tournament, Result.objects.filter(round__tournament=tournament)):
        keys[row.round][row.entrant] = row.key
    if tournament.is_open:
        numbers = range(1, len(tournament.modes) + 1) if tournament.began_at else ()
        return score_by_points(entrants, [keys[number] for number in numbers])
    ends = dict(tournament.rounds.values_list("number", "ended_at"))
    ended = [keys[number] for number, ended_at in ends.items() if ended_at]
    if tournament.format == Tournament.Format.LIVE:
        return score_by_points(entrants, ended)
    playing = keys[len(ends)] if len(ended) < len(ends) else None
    return score_knockout(entrants, ended, has_more=len(ended) < len(tournament.modes), playing=playing)

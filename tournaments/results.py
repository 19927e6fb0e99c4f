"""Reads a tournament's results as plain rows, and scores them."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import QuerySet

from games.engine import Status
from games.results import Figures, key_by_time
from tournaments.models import Result, Round, Tournament
from tournaments.scoring import (
    EndedRound,
    Leaving,
    RoundPlaces,
    Total,
    left_during,
    places_after,
    rank_by_points,
    rank_knockout,
)


class ResultRow(NamedTuple):
    round: int
    entrant: int
    game: str
    voided: bool
    figures: Figures

    @property
    def key(self) -> int | None:
        """The number that ranks this result, lowest first. It is None if the round was missed or voided."""
        return None if self.voided or not self.figures.moves else key_by_time(self.figures)


def read_results(tournament: Tournament, results: QuerySet[Result]) -> list[ResultRow]:
    """Returns the results that count. In an open tournament, a game counts only once it is over."""
    results = results.filter(entrant__removed=False, entrant__player__is_active=True)
    if tournament.is_open_format:
        results = results.exclude(game__status=Status.PLAYING.value)
    figures = (f"game__{name}" for name in Figures._fields)
    rows = results.values_list("round__number", "entrant", "game", "voided", "game__voided", *figures)
    return [ResultRow(row[0], row[1], row[2], row[3] or row[4], Figures._make(row[5:])) for row in rows]


def read_leavings(tournament: Tournament) -> dict[int, Leaving]:
    """Returns when each entrant who left a knockout did so, by entrant id."""
    if not tournament.is_knockout:
        return {}
    left = tournament.entrants.exclude(leaving_order=None)
    return {
        pk: Leaving._make(when) for pk, *when in left.values_list("pk", "left_after_rounds", "leaving_order")
    }


def has_cut(tournament: Tournament, round: Round) -> bool:
    return tournament.is_knockout and round.number < len(tournament.modes)


def places_going_on(round: Round) -> int:
    """Returns half of those who began a knockout round, rounded up. Nobody's leaving makes it fewer."""
    return places_after(round.results.count())


def cut_as_it_stands(tournament: Tournament, round: Round) -> int:
    """Returns the worst key that would go on if this knockout round ended now."""
    keys = {result.entrant: result.key for result in read_results(tournament, round.results.all())}
    places = RoundPlaces(keys, left_during(round.number, read_leavings(tournament)))
    return places.cut_for(places_going_on(round))


def totals_of(tournament: Tournament) -> dict[int, Total]:
    """Returns the totals of the entrants who count, by id. A live round counts once it has ended."""
    entrants = list(tournament.entrants.counted().values_list("pk", flat=True))
    keys: defaultdict[int, dict[int, int | None]] = defaultdict(dict)
    for row in read_results(tournament, Result.objects.filter(round__tournament=tournament)):
        keys[row.round][row.entrant] = row.key
    if tournament.is_open_format:
        numbers = range(1, len(tournament.modes) + 1) if tournament.began_at else ()
        return rank_by_points(entrants, [keys[number] for number in numbers])
    rounds = list(tournament.rounds.all())
    ended = [EndedRound(keys[each.number], each.cut_key) for each in rounds if each.ended_at]
    if not tournament.is_knockout:
        return rank_by_points(entrants, [each.keys for each in ended])
    playing = keys[len(rounds)] if len(ended) < len(rounds) else None
    return rank_knockout(entrants, ended, playing=playing, leavings=read_leavings(tournament))

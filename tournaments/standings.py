"""Reads the standings, overall and of one round."""

from typing import Generic, NamedTuple, TypeVar

from tournaments.models import EntrantQuerySet, Round, Tournament
from tournaments.results import read_results
from tournaments.schemas import FullStanding, RoundScore, RoundStanding, TournamentStanding
from tournaments.scoring import RoundPlaces

Row = TypeVar("Row")

PAGE_SIZE = 50
_NEIGHBOURS = 2
_STANDING = ("rank", "player__username", "player__kind", "points", "rank_sum", "out", "withdrawn")


class Table(Generic[Row]):
    """Rows in their order, in which a player's own is found at once."""

    def __init__(self, by_player: dict[int, Row]) -> None:
        self.rows = list(by_player.values())
        self._places: dict[int | None, int] = {player_id: at for at, player_id in enumerate(by_player)}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Table) and vars(self) == vars(other)

    def own(self, player_id: int | None) -> Row | None:
        return self.rows[self._places[player_id]] if player_id in self._places else None

    def around(self, player_id: int | None) -> list[Row]:
        at = self._places.get(player_id)
        return [] if at is None else self.rows[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS + 1]


class RoundTable(NamedTuple):
    table: Table[RoundStanding]
    cut: int | None
    games: dict[int, str]
    """By player id. These ids are secret while the deal is sealed."""


def ranked(tournament: Tournament) -> EntrantQuerySet:
    return tournament.entrants.counted().exclude(rank=None).order_by("rank", "pk")


def overall_table(tournament: Tournament) -> Table[TournamentStanding]:
    rows = ranked(tournament).values_list("player", *_STANDING)
    return Table({row[0]: TournamentStanding(*row[1:]) for row in rows})


def full_standings(entrants: EntrantQuerySet) -> list[FullStanding]:
    rows = entrants.values_list("by_round", *_STANDING)
    return [FullStanding(*row[1:], rounds=[RoundScore(*each) for each in row[0]]) for row in rows]


def round_table(tournament: Tournament, round: Round) -> RoundTable:
    results = read_results(tournament, round.results.order_by("entrant"))
    places = RoundPlaces({result.entrant: result.key for result in results})
    entrants = tournament.entrants.values_list("pk", "player", "player__username", "player__kind")
    players = {row[0]: row[1:] for row in entrants}
    rows, games = {}, {}
    for result in sorted(results, key=lambda result: places.of(result.entrant).rank):
        (player_id, name, kind), figures = players[result.entrant], result.figures
        games[player_id] = result.game
        rows[player_id] = RoundStanding(
            rank=places.of(result.entrant).rank,
            player=name,
            player_kind=kind,
            points=places.of(result.entrant).points,
            missed=result.key is None,
            voided=result.voided,
            status=figures.status,
            progress=figures.progress,
            moves=figures.moves,
            score=figures.score,
            elapsed_ms=figures.elapsed_ms,
            runs=figures.runs,
            game=result.game if round.ended_at else None,
        )
    has_cut = tournament.format == Tournament.Format.KNOCKOUT and round.number < len(tournament.modes)
    return RoundTable(Table(rows), places.cut if has_cut else None, games)

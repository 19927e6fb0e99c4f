"""Reads the standings, overall and of one round."""

from typing import Generic, NamedTuple, TypeAlias, TypeVar

from accounts.display_names import Names, shown_names
from tournaments.models import EntrantQuerySet, Round, Tournament
from tournaments.results import read_results
from tournaments.schemas import FullStanding, RoundScore, RoundStanding, TournamentStanding
from tournaments.scoring import RoundPlaces

Row = TypeVar("Row")

_NEIGHBOURS = 2
_FIGURES = ("points", "rank_sum", "out", "withdrawn")


class Entered(NamedTuple):
    player_id: int
    names: tuple[str, str, str]
    """A row's `player`, `display_name` and `player_kind`."""


Field: TypeAlias = dict[int, Entered]
"""By entrant id."""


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


def field_of(tournament: Tournament) -> Field:
    columns = ("pk", "player__kind", "player", "player__username", "player__display_name")
    rows = [(row[0], row[1], Names._make(row[2:])) for row in tournament.entrants.values_list(*columns)]
    shown = shown_names(names for _, _, names in rows)
    return {pk: Entered(names.pk, (names.username, shown[names.pk], kind)) for pk, kind, names in rows}


def overall_table(tournament: Tournament, field: Field) -> Table[TournamentStanding]:
    rows = ranked(tournament).values_list("pk", "rank", *_FIGURES)
    return Table(
        {field[pk].player_id: TournamentStanding(rank, *field[pk].names, *rest) for pk, rank, *rest in rows}
    )


def full_standings(entrants: EntrantQuerySet, field: Field) -> list[FullStanding]:
    standings = []
    for pk, rank, *figures, by_round in entrants.values_list("pk", "rank", *_FIGURES, "by_round"):
        figures.append([RoundScore(*each) for each in by_round])
        standings.append(FullStanding(rank, *field[pk].names, *figures))
    return standings


def round_table(tournament: Tournament, round: Round, field: Field) -> RoundTable:
    results = read_results(tournament, round.results.order_by("entrant"))
    places = RoundPlaces({result.entrant: result.key for result in results})
    rows, games = {}, {}
    for result in sorted(results, key=lambda result: places.of(result.entrant).rank):
        (player_id, (name, shown, kind)), figures = field[result.entrant], result.figures
        games[player_id] = result.game
        rows[player_id] = RoundStanding(
            rank=places.of(result.entrant).rank,
            player=name,
            display_name=shown,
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

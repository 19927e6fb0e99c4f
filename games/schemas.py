"""What a player may see. Every card that reaches a client from a sealed game passes through `table_of`."""

from itertools import islice
from typing import Literal, TypeVar

import msgspec

from games.engine import Position, Status
from games.models import Game
from games.play.state import State, log_of, state_of
from games.player.plans import Aim, Plan, Purpose
from games.stars import moves_for, stars_for
from infra import clock
from infra.realtime.sockets import Message

TRAIL_LENGTH = 50


class SeenColumn(msgspec.Struct, gc=False):
    hidden: int
    up: tuple[str, ...]


class SeenTable(msgspec.Struct):
    columns: list[SeenColumn]
    stock: int
    runs: tuple[str, ...]


class SeenRules(msgspec.Struct, gc=False):
    hints: bool
    clean_play: bool


class SeenGame(SeenTable):
    """A game, as its player sees it."""

    id: str
    mode: str
    kind: str
    ranked: bool
    status: Literal["waiting", "playing", "won", "resigned", "expired"]
    seq: int
    moves: int
    score: int
    progress: int
    clean: bool
    hints: int
    undos: int
    assisted: bool
    elapsed_ms: int
    starts_in_ms: int | None
    remaining_ms: int | None
    commitment: str
    rules: SeenRules
    difficulty: str | None
    sealed: bool
    par: int | None
    par_final: bool
    """False while the solver may yet shorten its line."""
    stars: int | None
    """From 1 to 3, for a win that is not voided, once `par` is known."""
    moves_for_next_star: int | None
    voided: bool
    paused: bool
    """While true, the clock stands still and `columns` is empty."""


class PlanPurpose(msgspec.Struct):
    """What a plan is for."""

    code: Aim
    column: int | None
    """From 1, where the purpose concerns one column."""
    moves: int
    """How many actions the plan has."""
    message: str

    def __post_init__(self) -> None:
        # A review stores its purposes, so the sentence is written again in the reader's language.
        self.message = Purpose(self.code, self.column).sentence()


class GameState(SeenGame, tag_field="type", tag="state"):
    hint: str | msgspec.UnsetType | None = msgspec.UNSET
    """In answer to `hint`: the action to try, or null when nothing helps."""
    hint_purpose: PlanPurpose | msgspec.UnsetType = msgspec.UNSET
    """With a hint: the purpose of the plan that begins with it."""
    trail: list[SeenTable] | msgspec.UnsetType = msgspec.UNSET
    """On connecting and after `out_of_step`: the tables that undo leads back to, nearest first."""


class Act(Message):
    seq: int
    action: str
    after: str | None = None
    """The action that the sender takes entry `seq` - 1 to be. If it is another, this one is out of step."""


class LogEntry(msgspec.Struct):
    seq: int
    action: str
    at_ms: int


Shape = TypeVar("Shape", bound=SeenGame)


def table_of(position: Position) -> SeenTable:
    columns = [SeenColumn(len(down), up) for down, up in position.columns]
    return SeenTable(columns, len(position.stock), position.runs)


def purpose_of(plan: Plan) -> PlanPurpose:
    purpose = plan.purpose()
    return PlanPurpose(purpose.aim, purpose.column, len(plan.actions), purpose.sentence())


def trail_of(state: State) -> list[SeenTable]:
    """Returns the tables that undo would bring back. The player has seen them all."""
    return [table_of(position) for position in islice(state.play.trail(), TRAIL_LENGTH)]


def seen(shape: type[Shape], game: Game, state: State) -> Shape:
    """Describes a game as its player may see it. `game` and `state` must be at the same `seq`."""
    now, play, deal = clock.now(), state.play, game.deal
    table = table_of(play.position)
    counting_down, sealed = game.counting_down(now), game.sealed
    waiting = counting_down or game.awaits_showing
    par, stars = None if sealed else deal.par, None
    if par and play.status == Status.WON and not game.voided:
        stars = stars_for(play.moves, par, assisted=state.assisted)
    return shape(
        columns=[] if waiting or game.paused else table.columns,
        stock=table.stock,
        runs=table.runs,
        id=game.id,
        mode=game.mode,
        kind=game.kind,
        ranked=game.policy.ranked,
        status="waiting" if waiting and not play.finished else play.status.value,
        seq=state.seq,
        moves=play.moves,
        score=play.score,
        progress=play.progress,
        clean=state.clean,
        hints=play.hints,
        undos=play.undos,
        assisted=state.assisted,
        elapsed_ms=game.time_on_clock(now),
        starts_in_ms=clock.ms_between(now, game.starts_at) if counting_down else None,
        remaining_ms=game.time_left(now),
        commitment=deal.commitment,
        rules=SeenRules(*play.rules),
        difficulty=deal.difficulty or None,
        sealed=sealed,
        par=par,
        par_final=deal.shortened,
        stars=stars,
        moves_for_next_star=moves_for(stars + 1, par) if par and stars in (1, 2) else None,
        voided=game.voided,
        paused=game.paused,
    )


def seen_game(game: Game) -> SeenGame:
    # The log may have grown since the game's row was read.
    return seen(SeenGame, game, state_of(game, log_of(game)[: game.seq] if game.seq else []))

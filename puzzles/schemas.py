"""What the API and the pages say of puzzles."""

from datetime import date, datetime

import msgspec

from games.schemas import SeenColumn
from puzzles.engine.puzzle import Puzzle, Theme
from puzzles.engine.rules import Goal


class SeenPuzzle(msgspec.Struct):
    """Reach `goal` within `limit` moves. Nothing is dealt, and no face-down card turns up."""

    id: str
    mode: str
    goal: Goal
    limit: int
    columns: list[SeenColumn]
    runs: tuple[str, ...]


class MissedChance(msgspec.Struct):
    """Where a puzzle of your own comes from: the table after entry `seq`, and what you played there."""

    game: str
    seq: int
    played: str


class WholePuzzle(SeenPuzzle):
    """A puzzle with its answer, so that it can be played with no further request."""

    par: int
    solution: list[str]
    themes: list[Theme]
    """The main one first."""
    key_moves: list[int]
    """For each theme, the index of the solution's move that shows it."""
    origin: MissedChance | None


class PuzzleList(msgspec.Struct):
    results: list[WholePuzzle]
    next: None = None


class DailyOutcome(msgspec.Struct):
    """Your result on a day's puzzle. `moves` is null until you have solved it."""

    date: date
    first_try: bool
    moves: int | None


class AttemptReport(msgspec.Struct):
    solved: bool
    par: int
    solution: list[str]
    themes: list[Theme]
    rated: bool
    """Whether this request moved your rating. Only a first attempt does."""
    rating: int
    change: int
    daily: DailyOutcome | None
    """Null unless this is today's or yesterday's daily puzzle."""


class SeriesReport(msgspec.Struct):
    """How many puzzles a streak or a rush has solved, and your best."""

    score: int
    best: int


class ThemeRecord(msgspec.Struct):
    theme: Theme
    attempted: int
    solved: int


class PuzzleStanding(msgspec.Struct):
    """Your puzzle rating, and what is waiting for you."""

    rating: int
    provisional: bool
    rated_attempts: int
    best_streak: int
    best_rush: int
    daily: DailyOutcome | None
    """Null until you attempt today's puzzle."""
    missed_due: int
    own_waiting: int
    themes: list[ThemeRecord]
    """Over your latest 500 rated attempts."""
    history: list[tuple[int, int]]
    """Your rating after each of those, with the attempt's number."""


class PastAttempt(msgspec.Struct):
    puzzle: str
    solved: bool
    at: datetime
    rating: int | None
    due_on: date | None


class PuzzleExport(msgspec.Struct):
    """Your first attempts, your daily puzzles, and the puzzles from your own games."""

    attempts: list[PastAttempt]
    dailies: list[DailyOutcome]
    own: list[WholePuzzle]


def seen_puzzle(puzzle: Puzzle) -> SeenPuzzle:
    table = puzzle.table
    columns = [SeenColumn(len(down), up) for down, up in table.columns]
    return SeenPuzzle(puzzle.id, puzzle.mode, puzzle.goal, puzzle.limit, columns, table.runs)


def whole_puzzle(puzzle: Puzzle, origin: MissedChance | None = None) -> WholePuzzle:
    return WholePuzzle(
        **msgspec.structs.asdict(seen_puzzle(puzzle)),
        par=puzzle.par,
        solution=puzzle.solution,
        themes=list(puzzle.themes),
        key_moves=list(puzzle.themes.values()),
        origin=origin,
    )

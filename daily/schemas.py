"""What the API and the pages say of a day."""

from datetime import date

import msgspec


class OwnAttempt(msgspec.Struct):
    """Your attempt at a challenge. `game` is the game's id."""

    game: str
    status: str
    progress: int
    moves: int
    score: int
    elapsed_ms: int
    voided: bool


class DayMode(msgspec.Struct):
    """One mode's challenge. Today's has no `difficulty` or `commitment` until it is prepared."""

    mode: str
    label: str
    difficulty: str | None
    commitment: str | None
    sealed: bool
    attempt: OwnAttempt | None


class Day(msgspec.Struct):
    """A day's challenges. `remaining_ms` is the time left in which to start an attempt."""

    date: date
    remaining_ms: int
    challenges: list[DayMode]


class ArchiveDay(msgspec.Struct):
    """How many challenges a day had, and how many of them you attempted and won."""

    date: date
    challenges: int
    attempted: int
    won: int

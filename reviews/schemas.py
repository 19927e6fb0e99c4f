"""What the API says about a review or an assist."""

from typing import Literal

import msgspec

from games.solver import Verdict
from reviews.progress import Odds

Stage = Literal["waiting", "working", "done", "failed"]


class Moment(msgspec.Struct):
    """The last table known to be winnable on some line of play, and how to win from it."""

    seq: int
    """The table is the one after this entry of the log."""
    line: list[str]
    """Wins from that table. Its first action is the better move."""
    played: str | None = None
    """What the player did instead; null if they stopped here."""
    lost_by: int | None = None
    """The first entry after which the game is proved lost. If it is `seq` + 1, that move lost it."""
    undone: bool = False
    blind: bool | None = None
    """Whether the losing move was a blind guess; null if that could not be told."""
    odds: Odds | None = None


class Findings(msgspec.Struct):
    progress: int = 0
    timeline: list[Verdict] = []
    """For the table after each entry, from 0 for the start."""
    moments: list[Moment] = []
    """The one that decided the game first, then slips that were taken back. Empty until done."""


class ReviewReport(Findings, kw_only=True):
    status: Stage


class Advice(msgspec.Struct):
    verdict: Verdict | None = None
    """For the table after entry `seq`; null until done."""
    undos: int | None = None
    """For `last_winnable`: how many lead back to the last table known to be winnable, if there is one."""
    exact: bool = False
    """Whether every later table is proved lost."""


class AssistReport(Advice, kw_only=True):
    status: Stage
    question: Literal["can_win", "last_winnable"]
    seq: int

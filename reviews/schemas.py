"""What the API says about a review or an assist."""

from typing import Literal

import msgspec

from games.player.mistakes import Mistake
from games.schemas import PlanPurpose
from games.solver import Verdict
from reviews.notes import Waste

Stage = Literal["waiting", "working", "done", "failed"]


class Odds(msgspec.Struct):
    """How two moves fared when the cards that the player had not yet seen were shuffled."""

    shuffles: int
    played_wins: int
    better_wins: int
    both_win: int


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
    """Whether the cards that were showing gave no warning; null if that is not known."""
    odds: Odds | None = None
    """Only in reviews that were made before release 1.2."""


class Chance(msgspec.Struct):
    """The chance of winning, from 0 to 1, as the table after entry `seq` looked."""

    seq: int
    chance: float
    luck: float | None
    """How far the entry's new cards moved the chance. Null for an entry that was taken back."""
    cost: float | None
    """How far a poor choice lowered it. Null for an entry that was taken back."""


class Decision(msgspec.Struct):
    """A costly choice, made on the table after entry `seq`."""

    seq: int
    played: str
    cost: float
    plan: list[str]
    """The better plan. It ends at the next new card, or the win."""
    purpose: PlanPurpose
    undone: bool
    before: float | None = None
    """The chance before the choice. Reviews from before release 1.2 lack this and `mistake`."""
    mistake: Mistake | None = None


class Coaching(msgspec.Struct):
    """How the game looked to a strong player who could not see the hidden cards."""

    chances: list[Chance]
    """For every entry or, in a long game, for an even sample and all that have luck or a cost."""
    accuracy: int | None
    """The mean share of the odds of winning that a decision kept, in percent. Null if none mattered."""
    luck: float
    cost: float
    """Sums of those in `chances`. The first chance + `luck` - `cost` is 1 for a win, and else 0."""
    decisions: list[Decision]
    """Up to three, the costliest first."""
    waste: list[Waste]
    """For a win: up to five, the most time first."""
    wasted_moves: int
    wasted_ms: int
    """Both totals also count the parts that `waste` does not list."""
    mistakes: list[Mistake] | None = None
    """The name of every mistake, also of those that `decisions` does not list."""


class Findings(msgspec.Struct):
    progress: int = 0
    timeline: list[Verdict] = []
    """For the table after each entry, from 0 for the start."""
    moments: list[Moment] = []
    """The one that decided the game first, then slips that were taken back. Empty until done."""
    coaching: Coaching | None = None
    """Ready before the other fields are. While the deal is sealed, its player gets only this."""


class ReviewReport(Findings, kw_only=True):
    status: Stage


class Rival(msgspec.Struct):
    game: str
    player: str
    status: str
    """The game's status."""
    moves: int
    review: Stage | None
    """Null until somebody asks for it, and for a review that was finished before release 1.2."""
    coaching: Coaching | None


class RivalList(msgspec.Struct):
    results: list[Rival]
    next: str | None = None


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

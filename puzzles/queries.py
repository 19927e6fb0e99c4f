"""Finds puzzles by id, and reads what a player has done with them."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from math import inf
from typing import NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _

from accounts.models import Player
from clubs.models import Membership
from infra import clock
from infra.problems import Problem
from puzzles.collection import shipped
from puzzles.engine.puzzle import Puzzle, Theme
from puzzles.models import DailyPuzzleResult, OwnPuzzle, PuzzleAttempt, PuzzleRecord
from puzzles.schemas import (
    DailyOutcome,
    MissedChance,
    PastAttempt,
    PuzzleExport,
    PuzzleStanding,
    ThemeRecord,
    WholePuzzle,
    whole_puzzle,
)

LATEST_ATTEMPTS = 500
FEWEST_TO_JUDGE_A_THEME = 5


def find_puzzle(puzzle_id: str, player_id: int | None) -> Puzzle:
    """Returns a shipped puzzle, or one of this player's own."""
    if puzzle := shipped().get(puzzle_id.lower()):
        return puzzle
    if own := OwnPuzzle.objects.filter(pk=puzzle_id, player=player_id).first():
        return own.puzzle
    raise Problem("not_found", _("There is no such puzzle."), status=404)


def whole_puzzles(puzzle_ids: Sequence[str], player_id: int | None) -> list[WholePuzzle]:
    """Returns these shipped puzzles, or the player's own, with their answers."""
    private = [each for each in puzzle_ids if each not in shipped()]
    own = {each.id: _whole_own(each) for each in OwnPuzzle.objects.filter(pk__in=private, player=player_id)}
    return [
        own.get(each) or whole_puzzle(shipped()[each])
        for each in puzzle_ids
        if each in own or each in shipped()
    ]


def _whole_own(own: OwnPuzzle) -> WholePuzzle:
    return whole_puzzle(own.puzzle, MissedChance(own.game_id, own.seq, own.played))


def record_of(player: Player | None) -> PuzzleRecord:
    """Returns a player's rating and bests. Someone who has attempted nothing gets an unsaved record."""
    return (player and PuzzleRecord.objects.filter(player=player).first()) or PuzzleRecord()


def daily_outcome(player: Player | None, day: date | None = None) -> DailyOutcome | None:
    """Returns how a player did on a day's puzzle, by default today's, or None if they have not tried it."""
    result = player and DailyPuzzleResult.objects.filter(player=player, date=day or clock.today()).first()
    return DailyOutcome(result.date, result.first_try, result.moves) if result else None


def missed_due(player: Player | None) -> QuerySet[PuzzleAttempt]:
    """Returns the attempts whose missed puzzles have come back, the longest due first."""
    attempts = player.puzzle_attempts.all() if player else PuzzleAttempt.objects.none()
    return attempts.filter(due_on__lte=clock.today()).order_by("due_on", "pk")


def own_waiting(player: Player | None) -> QuerySet[OwnPuzzle]:
    """Returns the puzzles from a player's own games that they have not attempted, the newest first."""
    if player is None:
        return OwnPuzzle.objects.none()
    waiting = player.own_puzzles.exclude(pk__in=player.puzzle_attempts.values("puzzle_id"))
    return waiting.order_by("-created_at", "pk")


def standing_of(player: Player | None) -> PuzzleStanding:
    record = record_of(player)
    rated = PuzzleAttempt.objects.filter(player=record.player_id, rating__isnull=False).order_by("-pk")
    latest = list(rated.values_list("puzzle_id", "solved", "rating")[:LATEST_ATTEMPTS]) if record.pk else []
    attempted, solved = Counter[Theme](), Counter[Theme]()
    for puzzle_id, was_solved, _rating in latest:
        for theme in shipped()[puzzle_id].themes:
            attempted[theme] += 1
            solved[theme] += was_solved
    history = [(record.rated_attempts - back, row[2] or 0) for back, row in enumerate(latest)]
    return PuzzleStanding(
        rating=record.rating,
        provisional=record.provisional,
        rated_attempts=record.rated_attempts,
        best_streak=record.best_streak,
        best_rush=record.best_rush,
        daily=daily_outcome(player),
        missed_due=missed_due(player).count(),
        own_waiting=own_waiting(player).count(),
        themes=[ThemeRecord(theme, attempted[theme], solved[theme]) for theme in Theme],
        history=history[::-1],
    )


def strongest_and_weakest(themes: Sequence[ThemeRecord]) -> tuple[Theme, Theme] | None:
    """Returns the themes with the highest and the lowest share solved, once enough attempts tell."""
    shares = {
        each.theme: each.solved / each.attempted
        for each in themes
        if each.attempted >= FEWEST_TO_JUDGE_A_THEME
    }
    if len(set(shares.values())) < 2:
        return None
    return max(shares, key=shares.__getitem__), min(shares, key=shares.__getitem__)


class ClubSolver(NamedTuple):
    """A member's rating, and their result on today's puzzle. Either may be missing."""

    player: int
    rating: int | None
    first_try: bool | None
    moves: int | None


def club_solvers(club_id: str) -> list[ClubSolver]:
    """Returns the members who have tried puzzles: the best at today's first, and then by rating."""
    today = DailyPuzzleResult.objects.filter(player=OuterRef("player"), date=clock.today())
    members = Membership.objects.current().filter(club=club_id, player__is_active=True)
    rows = PuzzleRecord.objects.filter(player__in=members.values("player")).values_list(
        "player", "mu", "rated_attempts", Subquery(today.values("first_try")), Subquery(today.values("moves"))
    )
    solvers = (ClubSolver(pk, round(mu) if rated else None, *result) for pk, mu, rated, *result in rows)
    return sorted(solvers, key=lambda each: (not each.first_try, each.moves or inf, -(each.rating or 0)))


def export_of(player: Player) -> PuzzleExport:
    fields = ("puzzle_id", "solved", "created_at", "rating", "due_on")
    dailies = player.daily_puzzles.order_by("date").values_list("date", "first_try", "moves")
    return PuzzleExport(
        [PastAttempt(*row) for row in player.puzzle_attempts.order_by("pk").values_list(*fields)],
        [DailyOutcome(*row) for row in dailies],
        list(map(_whole_own, player.own_puzzles.order_by("created_at"))),
    )

"""Records attempts at puzzles. Sending one again changes nothing, so a client may always retry."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils.translation import gettext_noop

from accounts.models import Player
from games.engine import Refusal
from games.models import Game
from infra import clock
from infra.problems import Problem, not_found
from infra.rate_limits import RateLimit
from puzzles.choosing import PuzzleSet
from puzzles.collection import daily_puzzle, shipped
from puzzles.engine.puzzle import Puzzle
from puzzles.models import DailyPuzzleResult, GameToSearch, PuzzleAttempt, PuzzleDifficulty, PuzzleRecord
from puzzles.rating import PUZZLE_SIGMA, Skill, skills_after
from puzzles.schemas import AttemptReport, DailyOutcome, SeriesReport

ATTEMPTS = RateLimit(gettext_noop("attempts at puzzles"), "2000/hour")
COMES_BACK_AFTER = timedelta(days=3)
MISSES_ALLOWED = {PuzzleSet.STREAK: 0, PuzzleSet.RUSH: 2}


@transaction.atomic
def attempt_puzzle(player: Player, puzzle: Puzzle, line: Sequence[str]) -> AttemptReport:
    """Judges a line, and rates it if it is the player's first attempt at a shipped puzzle."""
    ATTEMPTS.spend(player.pk)
    moves = _moves_to_solve(puzzle, line)
    solved, record = moves is not None, _locked_record(player)
    before = record.rating
    attempt, is_first = _note_attempt(player, puzzle, solved)
    if rated := is_first and puzzle.id in shipped():
        _rate(record, puzzle, solved, moves_the_puzzle=not player.is_bot)
        attempt.rating = record.rating
        attempt.save(update_fields=["rating"])
    return AttemptReport(
        solved=solved,
        par=puzzle.par,
        solution=puzzle.solution,
        themes=list(puzzle.themes),
        rated=rated,
        rating=record.rating,
        change=record.rating - before,
        daily=_note_if_daily(player, puzzle, moves),
    )


@transaction.atomic
def report_series(
    player: Player, kind: PuzzleSet, lines: Sequence[tuple[Puzzle, Sequence[str]]]
) -> SeriesReport:
    """Scores a streak or a rush as far as it has got. Its attempts move no rating, but its misses return."""
    ATTEMPTS.spend(player.pk)
    outcomes: dict[str, bool] = {}
    for puzzle, line in lines:
        if list(outcomes.values()).count(False) <= MISSES_ALLOWED[kind]:
            outcomes.setdefault(puzzle.id, _moves_to_solve(puzzle, line) is not None)
    record, score = _locked_record(player), sum(outcomes.values())
    PuzzleAttempt.objects.bulk_create(
        (PuzzleAttempt(player=player, puzzle_id=each, **_first(solved)) for each, solved in outcomes.items()),
        ignore_conflicts=True,
    )
    best = max(score, getattr(record, f"best_{kind}"))
    setattr(record, f"best_{kind}", best)
    record.save()
    return SeriesReport(score, best)


def ask_for_missed_chances(game: Game) -> None:
    """Has the worker search a reviewed game for puzzles. It is named in the setting `AFTER_REVIEW`."""
    if not (game.player.is_bot or game.player.is_deleted):
        GameToSearch.objects.get_or_create(game=game)


def _moves_to_solve(puzzle: Puzzle, line: Sequence[str]) -> int | None:
    try:
        return puzzle.moves_to_solve(line)
    except Refusal as refusal:
        raise Problem(refusal.code, refusal.message) from None


def _locked_record(player: Player) -> PuzzleRecord:
    """Locks the player, so that attempts from two tabs take turns, and returns their record."""
    if Player.objects.lock(player.pk).seen_at is None:
        raise not_found("player")  # They were deleted, or merged into an account, during this request.
    return PuzzleRecord.objects.get_or_create(player=player)[0]


def _first(solved: bool) -> dict[str, object]:
    return {"solved": solved, "due_on": None if solved else clock.today() + COMES_BACK_AFTER}


def _note_attempt(player: Player, puzzle: Puzzle, solved: bool) -> tuple[PuzzleAttempt, bool]:
    """Stores a first attempt. A later one counts only if the puzzle has come back, and then only once."""
    attempt, is_first = player.puzzle_attempts.get_or_create(puzzle_id=puzzle.id, defaults=_first(solved))
    if attempt.due_on and attempt.due_on <= clock.today():
        attempt.due_on = None if solved else clock.today() + COMES_BACK_AFTER
        attempt.save(update_fields=["due_on"])
    return attempt, is_first


def _rate(record: PuzzleRecord, puzzle: Puzzle, solved: bool, *, moves_the_puzzle: bool) -> None:
    difficulty, _created = PuzzleDifficulty.objects.select_for_update().get_or_create(
        puzzle_id=puzzle.id, defaults={"mu": puzzle.first_rating, "sigma": PUZZLE_SIGMA}
    )
    (record.mu, record.sigma), (difficulty.mu, difficulty.sigma) = skills_after(
        Skill(record.mu, record.sigma), Skill(difficulty.mu, difficulty.sigma), solved
    )
    record.rated_attempts += 1
    record.save()
    if moves_the_puzzle:
        difficulty.save()


def _note_if_daily(player: Player, puzzle: Puzzle, moves: int | None) -> DailyOutcome | None:
    """Stores a daily puzzle's result. Yesterday's counts too, since midnight may pass during an attempt."""
    today = clock.today()
    day = next((day for day in (today, today - timedelta(days=1)) if daily_puzzle(day).id == puzzle.id), None)
    if day is None:
        return None
    result, _created = DailyPuzzleResult.objects.get_or_create(
        player=player, date=day, defaults={"first_try": moves is not None, "moves": moves}
    )
    if moves and not result.moves:
        result.moves = moves
        result.save(update_fields=["moves"])
    return DailyOutcome(day, result.first_try, result.moves)

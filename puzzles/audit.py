"""Checks puzzle ratings against the attempts that they rest on, and replays players' own puzzles."""

from collections.abc import Iterator

from django.db.models import Count, OuterRef, Q, Subquery

from games.engine import Refusal
from puzzles.models import OwnPuzzle, PuzzleAttempt, PuzzleRecord
from puzzles.rating import FIRST_SKILL


def check_puzzles() -> Iterator[str]:
    rated = PuzzleAttempt.objects.filter(player=OuterRef("player"), rating__isnull=False)
    records = PuzzleRecord.objects.annotate(
        counted=Count("player__puzzle_attempts", filter=Q(player__puzzle_attempts__rating__isnull=False)),
        latest=Subquery(rated.order_by("-pk").values("rating")[:1]),
    )
    for record in records.order_by("pk").iterator():
        latest = FIRST_SKILL.mu if record.latest is None else record.latest
        if (record.rating, record.rated_attempts) != (latest, record.counted):
            yield (
                f"Player {record.pk}: the puzzle rating is {record.rating} after {record.rated_attempts}"
                f" attempts, but the attempts give {latest} after {record.counted}."
            )
    for own in OwnPuzzle.objects.order_by("pk").iterator():
        try:
            if not own.puzzle.moves_to_solve(own.puzzle.solution):
                yield f"Puzzle {own.pk}: its solution does not reach its goal."
        except (Refusal, ValueError, KeyError) as error:
            yield f"Puzzle {own.pk}: it cannot be replayed. {error}"

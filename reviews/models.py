from django.db import models
from django.db.models import Q

from games.models import Game
from infra import clock
from reviews.schemas import Stage

MOST_TRIES = 5


class SolverRequest(models.Model):
    """A question about a game, which workers answer a slice at a time."""

    seq = models.PositiveIntegerField(help_text="How much of the game's log it is about.")
    due_at = models.DateTimeField(
        null=True,
        default=clock.now,
        help_text="When a worker may take the next slice. Taking one moves it ahead, as a lease.",
    )
    tries = models.PositiveSmallIntegerField(default=0, help_text="Slices taken since one was last stored.")
    notes = models.JSONField(default=dict)
    result = models.JSONField(default=dict)

    class Meta:
        abstract = True
        indexes = [models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="%(class)s_due")]

    @property
    def stage(self) -> Stage:
        if self.due_at is None:
            return "failed" if self.tries else "done"
        return "working" if self.tries or self.result else "waiting"


class Review(SolverRequest):
    """The review of a finished game. It is made once, and shared by everyone who asks."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="review")
    awaited_since = models.DateTimeField(null=True, help_text="When the game's own player asked for it.")

    def __str__(self) -> str:
        return f"Review of {self.pk}"

    @property
    def is_outdated(self) -> bool:
        """Whether it holds no coaching from release 1.2 or later, which names the mistakes."""
        return "mistakes" not in (self.result.get("coaching") or {})

    @property
    def needs_asking(self) -> bool:
        """Whether it has to be made again."""
        return self.stage == "failed" or (self.stage == "done" and self.is_outdated)


class Assist(SolverRequest):
    """The latest thing that a player asked the solver during a practice game."""

    class Question(models.TextChoices):
        CAN_WIN = "can_win", "Can I still win?"
        LAST_WINNABLE = "last_winnable", "Back to the last winnable position"

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="assist")
    question = models.CharField(max_length=16, choices=Question)

    def __str__(self) -> str:
        return f"{self.question} in {self.pk}"

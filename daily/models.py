from datetime import datetime

from django.db import models
from django.urls import reverse

from accounts.models import Player
from games.models import MODE_CHOICES, Deal, Game

GAME_KIND = "daily"


class Challenge(models.Model):
    """The deal of one mode and day. Future days have rows too, so look it up with `find_challenge`."""

    date = models.DateField()
    mode = models.CharField(max_length=16, choices=MODE_CHOICES)
    deal = models.OneToOneField(Deal, models.PROTECT, related_name="challenge")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["date", "mode"], name="one_challenge_a_day")]

    def __str__(self) -> str:
        return f"{self.date} {self.mode}"

    def get_absolute_url(self) -> str:
        return reverse("daily", args=[self.date, self.mode])

    @property
    def ends_at(self) -> datetime:
        """The moment by which every attempt must have ended."""
        assert self.deal.sealed_until is not None
        return self.deal.sealed_until


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def counted(self) -> "AttemptQuerySet":
        """Returns the attempts that are finished and not voided."""
        return self.filter(game__ended_at__isnull=False, game__voided=False)


class Attempt(models.Model):
    """Marks the one game of a player that counts for a challenge."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="attempt")
    challenge = models.ForeignKey(Challenge, models.PROTECT, related_name="attempts")
    player = models.ForeignKey(Player, models.CASCADE, related_name="attempts", db_index=False)

    objects = AttemptQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "challenge"], name="one_attempt_a_challenge")
        ]

    def __str__(self) -> str:
        return self.game_id

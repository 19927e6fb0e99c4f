from django.db import models
from django.db.models import Q

from accounts.models import Player
from infra import clock


class Topic(models.TextChoices):
    """A group of kinds of notification, which a player can have pushed or not."""

    DUELS = "duels"
    TOURNAMENTS = "tournaments"
    CLUBS = "clubs"
    REVIEWS = "reviews"
    MODERATORS = "moderators"


class NotificationQuerySet(models.QuerySet["Notification"]):
    def of(self, player: Player) -> "NotificationQuerySet":
        """Keeps what has reached the player's inbox by now."""
        return self.filter(player=player, created_at__lte=clock.now())


class Notification(models.Model):
    """An item in a player's inbox. It holds no words: its kind writes them from the subject as it is now."""

    # With no constraint, telling a player takes no lock on their row, and so cannot deadlock with a merge.
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="notifications", db_index=False, db_constraint=False
    )
    kind = models.CharField(max_length=24)
    subject = models.CharField(max_length=24, help_text="The id of what it is about.")
    occasion = models.CharField(max_length=32, default="", help_text="Tells apart news of one subject.")
    created_at = models.DateTimeField(default=clock.now, db_index=True, help_text="It is hidden until then.")
    read = models.BooleanField(default=False)
    push_at = models.DateTimeField(null=True, help_text="Empty once its pushes are queued.")

    objects = NotificationQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["kind", "subject", "occasion", "player"], name="told_once")
        ]
        indexes = [
            models.Index(fields=["player", "-created_at"], name="inbox"),
            models.Index(fields=["player"], condition=Q(read=False), name="inbox_unread"),
            models.Index(fields=["push_at"], condition=Q(push_at__isnull=False), name="inbox_to_push"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} of {self.subject}"

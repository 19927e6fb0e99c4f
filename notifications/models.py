from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from infra import clock
from infra.ids import ID_LENGTH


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


class PushKey(models.Model):
    """One row: the key pair that browsers subscribe to. It is in the database so that backups hold it."""

    private = models.TextField()
    public = models.TextField()

    def __str__(self) -> str:
        return self.public


class Receiver(models.Model):
    """An address on another server, which a user has given."""

    url = models.TextField()
    language = models.CharField(max_length=8)
    free_at = models.DateTimeField(default=clock.now, help_text="No call to it starts before then.")

    class Meta:
        abstract = True


def usual_topics() -> list[str]:
    return [each for each in Topic.values if each != Topic.REVIEWS]


class Subscription(Receiver):
    """A browser that takes pushes, for as long as its player stays logged in there."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="subscriptions")
    session_key = models.CharField(max_length=40, unique=True)
    public_key = models.CharField(max_length=100)
    secret = models.CharField(max_length=30)
    topics = models.JSONField(default=usual_topics)
    time_zone = models.CharField(max_length=64)
    reminder_hour = models.PositiveSmallIntegerField(null=True)
    remind_at = models.DateTimeField(null=True, db_index=True)

    def __str__(self) -> str:
        return f"Subscription {self.pk}"


class Failure(models.TextChoices):
    NOT_PUBLIC = "not_public", _("The address is not a public one.")
    UNREACHABLE = "unreachable", _("The server could not be reached.")
    CERTIFICATE = "certificate", _("The server's certificate is not valid.")
    TOO_SLOW = "too_slow", _("The server took too long to answer.")
    REDIRECT = "redirect", _("The address leads on to another one. Paste that one instead.")
    GONE = "gone", _("The server does not know this address, or has closed it.")
    TOO_MANY = "too_many", _("The server asked for fewer messages.")
    SERVER_ERROR = "server_error", _("The server has a fault of its own.")
    REFUSED = "refused", _("The server refused the message. Check the format.")

    def with_status(self, status: int | None) -> str:
        return f"{self.label} (HTTP {status})" if status else str(self.label)


class Webhook(Receiver):
    """The chat that a club posts to, and how the last try went."""

    class Format(models.TextChoices):
        DISCORD = "discord"
        SLACK = "slack"
        JSON = "json", "JSON"

    club_id = models.CharField(primary_key=True, max_length=ID_LENGTH)
    format = models.CharField(max_length=8, choices=Format)
    tried_at = models.DateTimeField(null=True)
    failure = models.CharField(max_length=16, choices=Failure, blank=True)
    status = models.PositiveSmallIntegerField(null=True)

    def __str__(self) -> str:
        return f"Webhook of {self.club_id}"

    @property
    def failure_text(self) -> str:
        return Failure(self.failure).with_status(self.status) if self.failure else ""


class Delivery(models.Model):
    """A message on its way to a browser or a chat. Its emptied row keeps it from being queued again."""

    subscription = models.ForeignKey(Subscription, models.CASCADE, null=True, related_name="deliveries")
    webhook = models.ForeignKey(Webhook, models.CASCADE, null=True, related_name="deliveries", db_index=False)
    key = models.CharField(max_length=80, default="", help_text="What a post to a chat is about.")
    message = models.JSONField()
    due_at = models.DateTimeField(null=True, default=clock.now, help_text="Empty once sent or given up.")
    expires_at = models.DateTimeField()
    tries = models.PositiveSmallIntegerField(default=0)

    class Meta:
        verbose_name_plural = "deliveries"
        constraints = [models.UniqueConstraint(fields=["webhook", "key"], name="posted_once")]
        indexes = [models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="delivery_due")]

    def __str__(self) -> str:
        return f"Delivery {self.pk}"

    @property
    def receiver(self) -> Subscription | Webhook:
        receiver = self.subscription or self.webhook
        assert receiver
        return receiver

from django.db import models
from django.db.models import Q
from django.urls import reverse

from accounts.models import Player
from backlog.chores import Chore
from clubs.models import Club
from games.models import MODE_CHOICES, Game
from infra import clock
from races.models import Race, RatingChange
from tournaments.models import Tournament

LONGEST_WORD = 40
MOST_WORDS = 2000
LONGEST_PAGE = 20_000
LONGEST_REPORT = 500
REFUNDING = Chore("refund")
"""Carries out an act's refund, or undoes it. Its task notes the last game done of each kind."""


class BlockedWord(models.Model):
    class Rule(models.TextChoices):
        WORD = "word", "Block it as a word of its own"
        ANYWHERE = "anywhere", "Block it inside other words too"
        ALLOWED = "allowed", "Allow it, though it holds or resembles a blocked word"

    word = models.CharField(max_length=LONGEST_WORD, unique=True, editable=False)
    rule = models.CharField(max_length=8, choices=Rule, default=Rule.WORD)

    def __str__(self) -> str:
        return self.word


class LegalPage(models.Model):
    """The operator's words on one of the pages that every site has."""

    class Name(models.TextChoices):
        PRIVACY = "privacy"
        TERMS = "terms"
        CONTACT = "contact"

    name = models.CharField("page", primary_key=True, max_length=7, choices=Name)
    text = models.TextField(
        max_length=LONGEST_PAGE,
        help_text=f"In Markdown, and up to {LONGEST_PAGE:,} characters. HTML stays text.",
    )
    keeps_standard = models.BooleanField(
        "keep the standard text",
        default=True,
        help_text="It follows yours, and each release keeps it up to date.",
    )
    changed_at = models.DateTimeField("changed", auto_now=True)

    def __str__(self) -> str:
        return self.get_name_display()

    def get_absolute_url(self) -> str:
        return reverse(self.name)


class Case(models.Model):
    """An item in the moderators' queue. Reports and flags on one subject gather in its open case."""

    class About(models.TextChoices):
        RESULT = "result"
        NAME = "name"
        CLUB = "club"
        TOURNAMENT = "tournament"

    about = models.CharField(max_length=10, choices=About)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="+")
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="+")
    urgency = models.PositiveIntegerField(default=0, help_text="What its reasons weigh together.")
    opened_at = models.DateTimeField(default=clock.now)
    closed_by = models.ForeignKey("Act", models.CASCADE, null=True, related_name="cases")

    class Meta:
        verbose_name, verbose_name_plural = "report or flag", "reports and flags"
        indexes = [models.Index(fields=["-urgency", "id"], condition=Q(closed_by=None), name="case_queue")]

    def __str__(self) -> str:
        return f"Case {self.pk}"


class Reason(models.Model):
    """A player's report, or one of the site's flags."""

    class Kind(models.TextChoices):
        REPORT = "report"
        PACE = "pace"
        BROWSER = "browser"
        LUCK = "luck"

    case = models.ForeignKey(Case, models.CASCADE, related_name="reasons")
    kind = models.CharField(max_length=7, choices=Kind)
    reporter = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="reports")
    text = models.TextField(blank=True, help_text="The reporter's words, or the flag's.")
    flagged = models.ForeignKey(Game, models.CASCADE, null=True, related_name="flags", db_index=False)
    details = models.JSONField(default=dict)
    at = models.DateTimeField(default=clock.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["flagged", "kind"], name="one_flag_of_a_kind")]

    def __str__(self) -> str:
        return self.kind


class Act(models.Model):
    """Something that a moderator did, with what it takes to undo it. It outlives what it was about."""

    class Kind(models.TextChoices):
        DISMISS = "dismiss", "Dismiss"
        VOID = "void", "Void the result"
        VOID_RACE = "void_race", "Void the race"
        REFUND = "refund", "Ban and refund"
        BAN = "ban", "Ban"
        RESET_HANDLE = "reset_handle", "Reset the handle"
        RESET_DISPLAY_NAME = "reset_display_name", "Clear the display name"
        RESET_CLUB = "reset_club", "Reset the club's name"
        RESET_TOURNAMENT = "reset_tournament", "Reset its name and unlist it"

    kind = models.CharField(max_length=18, choices=Kind)
    moderator = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+")
    race = models.ForeignKey(Race, models.SET_NULL, null=True, related_name="+")
    club = models.ForeignKey(Club, models.SET_NULL, null=True, related_name="+")
    tournament = models.ForeignKey(Tournament, models.SET_NULL, null=True, related_name="+")
    before = models.JSONField(default=dict, help_text="The names that it changed, as they were.")
    after = models.JSONField(default=dict, help_text="The same names, as it left them.")
    voided = models.ManyToManyField(Game, related_name="+")
    at = models.DateTimeField(default=clock.now)
    undone_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    undone_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name, verbose_name_plural = "moderator's act", "moderators' acts"

    def __str__(self) -> str:
        return f"Act {self.pk}"


class Rival(models.Model):
    """A player whose rating a refund under way may change. They are told by how much when it is done."""

    act = models.ForeignKey(Act, models.CASCADE, related_name="rivals", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    mode = models.CharField(max_length=16, choices=MODE_CHOICES)
    change = models.ForeignKey(RatingChange, models.CASCADE, related_name="+", help_text="Their latest.")
    mu = models.FloatField(help_text="What that change had come to before the refund.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["act", "player", "mode"], name="one_rival_a_mode")]

    def __str__(self) -> str:
        return f"{self.player_id} in {self.mode}"


class Message(models.Model):
    """Tells a player of a moderator's act. It is the subject of an item in their inbox."""

    class Kind(models.TextChoices):
        REFUNDED = "refunded"
        REFUND_UNDONE = "refund_undone"
        HANDLE_CHANGED = "handle_changed"
        DISPLAY_NAME_CLEARED = "display_name_cleared"
        TITLE_CHANGED = "title_changed"

    player = models.ForeignKey(Player, models.CASCADE, related_name="messages")
    kind = models.CharField(max_length=20, choices=Kind)
    details = models.JSONField(default=dict)
    at = models.DateTimeField(default=clock.now)

    def __str__(self) -> str:
        return self.kind

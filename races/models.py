from datetime import timedelta

from django.db import models
from django.db.models import Q
from django.urls import reverse

from accounts.models import Player
from backlog.chores import Chore
from clubs.models import Club
from games.models import MODE_CHOICES, Deal, Game
from infra import clock
from infra.ids import ID_LENGTH, new_id
from infra.locks import lock, lock_row
from infra.problems import not_found

GAME_KIND = "race"
FEWEST_SEATS, MOST_SEATS = 2, 8
SHORTEST_TIME_LIMIT, LONGEST_TIME_LIMIT = 10, 2 * 3600
CODE_LENGTH = 6
RACES_TO_ESTABLISH = 5
"""With fewer rated races, a rating is provisional and stays off the leaderboard."""
RIVALS_TO_LIST, LISTED_FOR = 3, timedelta(days=90)
"""To be on the leaderboard, a player also needs this many rivals, and a rated race this recently."""
WELL_KNOWN_RIVALS = 15
"""Rivals are counted up to this many. From then on, beating the player can raise any rating."""
RERATING = Chore("rerating")
"""Rates a mode's races again after a void, from the `RatingChange` with the id `start` on."""


class Pace(models.TextChoices):
    RELAXED = "relaxed"
    STEADY = "steady"
    FAST = "fast"


class ChallengeLink(models.Model):
    """A link to race a game's ghost. It has an id of its own, since the game's id would show the cards."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="challenge_links", db_index=False)
    made_by_player = models.BooleanField(
        default=False,
        db_default=False,
        help_text="Only a link that the game's player made shows their display name.",
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game", "made_by_player"], name="one_link_by_player_and_one_by_others"
            )
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("challenge", args=[self.id])


class RaceQuerySet(models.QuerySet["Race"]):
    def unfinished(self) -> "RaceQuerySet":
        return self.filter(ended_at=None, merged_into=None)

    def lobbies(self) -> "RaceQuerySet":
        return self.unfinished().filter(starts_at=None)

    def running(self) -> "RaceQuerySet":
        return self.unfinished().filter(starts_at__isnull=False)

    def lock(self, race_id: str, *, with_games: bool = False) -> "Race":
        """Locks a race, or the one that it was merged into. Pass `with_games` if you may end a game."""
        if with_games:
            lock(Deal.objects.filter(races=race_id), Game.objects.filter(seat__race=race_id))
        if race := lock_row(self.filter(pk=race_id, merged_into=None)):
            return race
        if merged_into := self.filter(pk=race_id).values_list("merged_into", flat=True).first():
            return self.lock(merged_into)
        raise not_found("race")


class Race(models.Model):
    """A race, from its lobby to its result. The phase follows from `starts_at` and `ended_at`."""

    class Kind(models.TextChoices):
        PRIVATE = "private"
        QUICK = "quick"
        GHOST = "ghost"
        BOT = "bot"
        CHALLENGE = "challenge"

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    kind = models.CharField(max_length=9, choices=Kind, default=Kind.PRIVATE)
    mode = models.CharField(max_length=16, choices=MODE_CHOICES)
    code = models.CharField(max_length=CODE_LENGTH, blank=True, help_text="Given up when the race ends.")
    host = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    barred = models.ManyToManyField(Player, related_name="+", help_text="Those whom the host removed.")
    time_limit = models.PositiveIntegerField(help_text="In seconds.")
    difficulty = models.CharField(
        max_length=8, blank=True, db_default="", default="", help_text="Empty for any."
    )
    clean_play = models.BooleanField(default=False)
    rated = models.BooleanField(default=False)
    public = models.BooleanField(default=False, help_text="Listed for anyone to join or watch.")
    bots = models.BooleanField(default=False, db_default=False, help_text="Declared bots may sit down.")
    club = models.ForeignKey(
        Club,
        models.PROTECT,
        null=True,
        related_name="races",
        db_index=False,
        help_text="For its members only.",
    )
    pace = models.CharField(max_length=8, choices=Pace, blank=True, help_text="Of a ghost or a bot.")
    challenge_link = models.ForeignKey(ChallengeLink, models.SET_NULL, null=True, related_name="races")

    series = models.CharField(
        max_length=ID_LENGTH, default=new_id, db_index=True, help_text="Shared by a race and its rematches."
    )
    previous = models.OneToOneField("self", models.SET_NULL, null=True, related_name="rematch")
    merged_into = models.ForeignKey(
        "self",
        models.CASCADE,
        null=True,
        related_name="+",
        db_index=False,
        help_text="Where this quick match's player went.",
    )

    deal = models.ForeignKey(Deal, models.PROTECT, null=True, related_name="races")
    created_at = models.DateTimeField(default=clock.now)
    countdown_at = models.DateTimeField(null=True, help_text="When the lobby starts by itself.")
    starts_at = models.DateTimeField(null=True, help_text="When the cards are shown.")
    deadline = models.DateTimeField(null=True, help_text="The first win brings it forward.")
    still_here_at = models.DateTimeField(null=True, help_text="When a player last put off the quiet ending.")
    ended_at = models.DateTimeField(null=True)
    voided = models.BooleanField(default=False)

    objects = RaceQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["code"], condition=~Q(code=""), name="race_code")]
        indexes = [
            models.Index(
                fields=["kind", "mode"], condition=Q(ended_at=None, merged_into=None), name="race_unfinished"
            ),
            models.Index(fields=["merged_into"], condition=Q(merged_into__isnull=False), name="race_merged"),
            models.Index(
                fields=["club"], condition=Q(club__isnull=False, ended_at=None), name="race_in_club"
            ),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("race", args=[self.id])

    @property
    def lasts(self) -> timedelta:
        return timedelta(seconds=self.time_limit)

    def game_ids(self) -> list[str]:
        return list(self.seats.exclude(game=None).values_list("game", flat=True))

    @property
    def borrows_its_deal(self) -> bool:
        """Whether it reuses a ghost's deal. That deal is already public, so this race must not seal it."""
        return self.kind in (self.Kind.GHOST, self.Kind.CHALLENGE)


class Seat(models.Model):
    """A place in a race. A live player has a `game` once it begins, and a ghost or a bot a `recording`."""

    class Role(models.TextChoices):
        PLAYER = "player"
        GHOST = "ghost"
        BOT = "bot"

    race = models.ForeignKey(Race, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, related_name="seats")
    role = models.CharField(max_length=6, choices=Role, default=Role.PLAYER)
    game = models.OneToOneField(Game, models.PROTECT, null=True, related_name="seat")
    recording = models.JSONField(null=True)
    level = models.PositiveSmallIntegerField(null=True, help_text="Of a bot.")
    ready = models.BooleanField(default=False)
    accepted = models.BooleanField(db_default=True, help_text="The player has agreed to the present terms.")
    present_until = models.DateTimeField(null=True, help_text="Kept ahead while the player has a socket.")
    held_until = models.DateTimeField(default=clock.now, help_text="When a lobby takes the player for gone.")
    rating = models.IntegerField(null=True, help_text="On sitting down. Only accounts have one.")
    provisional = models.BooleanField(default=False)
    rated = models.BooleanField(default=False, help_text="Decided at the countdown.")
    rank = models.PositiveSmallIntegerField(null=True, help_text="Empty until the race ends.")
    tally = models.PositiveIntegerField(default=0, help_text="First places in this series so far.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["race", "number"], name="seat_number"),
            models.CheckConstraint(condition=Q(number__range=(1, MOST_SEATS)), name="seat_number_in_range"),
        ]

    def __str__(self) -> str:
        return f"Seat {self.number}"


class Rating(models.Model):
    """A player's rating in one mode: the outcome of all their `RatingChange` rows."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings", db_index=False)
    mode = models.CharField(max_length=16, choices=MODE_CHOICES)
    mu = models.FloatField()
    sigma = models.FloatField()
    races = models.PositiveIntegerField(default=0)
    rivals = models.PositiveSmallIntegerField(default=0, db_default=0, help_text="Different ones.")
    raced_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "mode"], name="one_rating_per_mode")]
        indexes = [
            # It covers every column that the leaderboard filters by, so counting reads only the index.
            models.Index(fields=["mode", "-mu", "player", "races", "rivals", "raced_at"], name="rating_board")
        ]

    def __str__(self) -> str:
        return f"{self.rounded}{'?' if self.provisional else ''}"

    @property
    def rounded(self) -> int:
        return round(self.mu)

    @property
    def provisional(self) -> bool:
        return self.races < RACES_TO_ESTABLISH


class RatingChange(models.Model):
    """How one race moved one player's rating. Within a mode, the ids give the order of rating."""

    seat = models.OneToOneField(Seat, models.PROTECT, related_name="change")
    rating = models.ForeignKey(Rating, models.CASCADE, related_name="changes", db_index=False)
    mu_before = models.FloatField()
    sigma_before = models.FloatField()
    mu = models.FloatField()
    sigma = models.FloatField()
    counted = models.BooleanField(help_text="Off while the race or the game is void.")

    # The player's `Reputation` at the time. Null for races rated before release 1.1.
    newcomer = models.BooleanField(null=True)
    rivals = models.PositiveSmallIntegerField(null=True)
    repeats = models.JSONField(null=True)

    class Meta:
        indexes = [models.Index(fields=["rating", "id"], name="rating_history")]

    def __str__(self) -> str:
        return f"{round(self.mu) - round(self.mu_before):+}"


class NamedLock(models.Model):
    """A row that exists only to be locked, for work that has no row of its own to lock."""

    name = models.CharField(primary_key=True, max_length=32)

    class Meta:
        db_table = "races_turnstile"

    def __str__(self) -> str:
        return self.name

    @classmethod
    def lock(cls, name: str) -> None:
        """Takes the lock of this name until the transaction ends, waiting for it if need be."""
        cls.objects.select_for_update().get_or_create(name=name)

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import Q
from django.urls import reverse

from accounts.models import Player
from backlog.chores import Chore
from clubs.models import Club, Role
from games.difficulty import Difficulty
from games.models import Deal, Game, GameQuerySet
from infra import clock
from infra.ids import ID_LENGTH, new_code, new_id
from infra.locks import lock, lock_row
from infra.problems import not_found

GAME_KIND = "tournament"
FEWEST_PLAYERS, MOST_PLAYERS = 2, 2000
MOST_ROUNDS = 12
LONGEST_NAME = 60
SHORTEST_ROUND, LONGEST_ROUND = 10, 2 * 3600
SHORTEST_BREAK, USUAL_BREAK, LONGEST_BREAK = 10, 30, 3600
CODE_LENGTH = 7
"""One more than a room's code, so that the length tells the two apart."""
WAITS_AT_MOST = timedelta(days=30)
"""A tournament with no starting time is cancelled if its organiser has not started it by then."""
SITE_SERIES = ("site-daily", "site-weekly")
"""The `series` of the two tournaments that every site starts with. All other series have random ids."""
RESCORING = Chore("rescoring")
"""Brings a tournament's stored standings up to date."""


def new_tournament_code() -> str:
    return new_code(CODE_LENGTH)


def runs_all_tournaments(player: Player | None) -> bool:
    """Returns whether the player is staff with the right to change tournaments in the admin."""
    return player is not None and player.is_staff and player.has_perm("tournaments.change_tournament")


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def unfinished(self) -> "TournamentQuerySet":
        return self.filter(ended_at=None)

    def upcoming(self) -> "TournamentQuerySet":
        return self.unfinished().filter(began_at=None)

    def finished(self) -> "TournamentQuerySet":
        return self.filter(ended_at__isnull=False, cancelled=False)

    def lock(self, tournament_id: str, *, with_deals: bool = False) -> "Tournament":
        """Locks a tournament. Pass `with_deals` if you may end a game in a round under way."""
        row = self.filter(pk=tournament_id)
        if with_deals:
            lock(row, Deal.objects.filter(round__tournament=tournament_id, round__ended_at=None))
        if tournament := lock_row(row):
            return tournament
        raise not_found("tournament")


class Tournament(models.Model):
    """A tournament. Its phase is not stored, but follows from its times and its latest round's."""

    class Format(models.TextChoices):
        LIVE = "live"
        KNOCKOUT = "knockout"
        OPEN = "open"

    class Repeat(models.TextChoices):
        DAILY = "daily"
        WEEKLY = "weekly"

    class CancelReason(models.TextChoices):
        ORGANISER = "organiser"
        STAFF = "staff"
        CLUB_CLOSED = "club_closed"
        NEVER_STARTED = "never_started"
        TOO_FEW_PLAYERS = "too_few_players"
        NOBODY_PLAYED = "nobody_played"

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_tournament_code, editable=False)
    organiser = models.ForeignKey(
        Player, models.PROTECT, null=True, related_name="organised", help_text="Empty for the site's own."
    )
    club = models.ForeignKey(
        Club, models.PROTECT, null=True, related_name="tournaments", help_text="For its members only."
    )
    name = models.CharField(max_length=LONGEST_NAME)
    format = models.CharField(max_length=8, choices=Format)
    modes = models.JSONField(help_text="One for each round.")
    round_seconds = models.PositiveIntegerField()
    break_seconds = models.PositiveIntegerField(default=USUAL_BREAK)
    difficulty = models.CharField(
        max_length=8, blank=True, choices=[(grade.value, grade.title()) for grade in Difficulty]
    )
    clean_play = models.BooleanField(default=False)
    guests = models.BooleanField(default=True, help_text="Guests may join.")
    bots = models.BooleanField(default=False, db_default=False, help_text="Declared bots may join.")
    public = models.BooleanField(default=False, help_text="It is listed for everyone.")

    time_zone = models.CharField(max_length=64)
    repeat = models.CharField(max_length=8, blank=True, choices=Repeat)
    repeats_from = models.DateTimeField(
        null=True, help_text="The start that later ones take their time from."
    )
    series = models.CharField(
        max_length=ID_LENGTH,
        default=new_id,
        db_index=True,
        help_text="Shared by the repeats of one tournament.",
    )
    planned_at = models.DateTimeField(
        null=True, help_text="For a repeat that was started early: the starting time that it had."
    )

    created_at = models.DateTimeField(default=clock.now)
    starts_at = models.DateTimeField(null=True, help_text="Empty while it waits for its organiser.")
    closes_at = models.DateTimeField(null=True, help_text="Only an open tournament has one.")
    began_at = models.DateTimeField(null=True)
    next_round_at = models.DateTimeField(null=True, help_text="When the present break ends.")
    ended_at = models.DateTimeField(null=True)
    cancelled = models.BooleanField(default=False)
    cancel_reason = models.CharField(
        max_length=16, blank=True, choices=CancelReason, db_default="", default=""
    )

    objects = TournamentQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["series"],
                condition=Q(began_at=None, ended_at=None, planned_at=None),
                name="one_upcoming_in_a_series",
            )
        ]
        indexes = [
            models.Index(fields=["starts_at"], condition=Q(ended_at=None), name="tournament_unfinished"),
            models.Index(
                fields=["-created_at"], condition=Q(public=True, cancelled=False), name="tournament_listed"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.id])

    @property
    def is_open_format(self) -> bool:
        """Whether each player starts each round when they like."""
        return self.format == self.Format.OPEN

    @property
    def is_knockout(self) -> bool:
        return self.format == self.Format.KNOCKOUT

    @property
    def is_upcoming(self) -> bool:
        return self.began_at is None and self.ended_at is None

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def is_under_way(self) -> bool:
        return self.began_at is not None and self.ended_at is None

    def deadline_of_attempt(self, begun: datetime) -> datetime:
        """Returns the deadline of a game that is begun at that moment in an open tournament."""
        assert self.closes_at is not None
        return min(begun + timedelta(seconds=self.round_seconds), self.closes_at)

    def is_run_by(self, player: Player | None) -> bool:
        """Returns whether the player may act as its organiser. Staff with the right to do so may too."""
        return player is not None and (runs_all_tournaments(player) or self.is_organised_by(player))

    def is_organised_by(self, player: Player) -> bool:
        """Returns whether the player is its organiser, or an admin of its club."""
        if player.pk == self.organiser_id:
            return True
        admins = player.memberships.current().exclude(role=Role.MEMBER)
        return self.club_id is not None and admins.filter(club=self.club_id).exists()

    def games(self) -> GameQuerySet:
        return Game.objects.filter(competition=self.pk, deal__in=self.rounds.values("deal"))


class Round(models.Model):
    """A round. It is created as its countdown begins or, in an open tournament, when first played."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    deal = models.OneToOneField(Deal, models.PROTECT, related_name="round")
    starts_at = models.DateTimeField()
    deadline = models.DateTimeField()
    still_here_at = models.DateTimeField(null=True, help_text="The last sign of life that was no move.")
    ended_at = models.DateTimeField(null=True)
    cut_key = models.BigIntegerField(
        null=True, help_text="In a knockout: the worst result that goes on. It is fixed as the round ends."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="round_number")]
        ordering = ["number"]

    def __str__(self) -> str:
        return f"Round {self.number}"

    def games(self) -> GameQuerySet:
        return Game.objects.filter(deal=self.deal_id, competition=self.tournament_id)


class EntrantQuerySet(models.QuerySet["Entrant"]):
    def counted(self) -> "EntrantQuerySet":
        """Returns the entrants who are neither removed nor banned."""
        return self.filter(removed=False, player__is_active=True)

    def still_in(self) -> "EntrantQuerySet":
        """Returns the entrants who get a game in the next round."""
        return self.counted().filter(withdrawn=False, out=False)


class Entrant(models.Model):
    """A player in a tournament. `rescore` works out the fields from `out` on from the results."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="entrants")
    withdrawn = models.BooleanField(default=False, help_text="They left. Their results stand.")
    removed = models.BooleanField(default=False, help_text="By the organiser. Their results do not count.")
    left_after_rounds = models.PositiveSmallIntegerField(
        null=True, help_text="For a player who left a knockout: how many rounds had ended."
    )
    leaving_order = models.PositiveSmallIntegerField(
        null=True, help_text="For a player who left a knockout: 1 for the first to leave it, and so on."
    )

    out = models.BooleanField(default=False)
    rank = models.PositiveSmallIntegerField(null=True, help_text="Empty while removed or banned.")
    points = models.PositiveSmallIntegerField(default=0)
    rank_sum = models.PositiveIntegerField(default=0)
    by_round = models.JSONField(default=list, help_text="For each round: rank, points, and place after it.")

    objects = EntrantQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "player"], name="one_entry_a_player")]

    def __str__(self) -> str:
        return f"{self.player} in {self.tournament}"


class Result(models.Model):
    """An entrant's game in a round."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="results", db_index=False)
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="results")
    game = models.OneToOneField(Game, models.CASCADE, related_name="tournament_result")
    voided = models.BooleanField(default=False, help_text="By the organiser, and only in this tournament.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "entrant"], name="one_result_a_round")]

    def __str__(self) -> str:
        return self.game_id


class Notice(models.Model):
    """Something that the organiser did, which all players are shown."""

    class Kind(models.TextChoices):
        EDITED = "edited"
        STARTED = "started"
        BREAK_EXTENDED = "break_extended"
        REMOVED = "removed"
        READMITTED = "readmitted"
        VOIDED = "voided"
        RESTORED = "restored"
        ENDED = "ended"
        CANCELLED = "cancelled"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="notices")
    kind = models.CharField(max_length=16, choices=Kind)
    entrant = models.ForeignKey(Entrant, models.SET_NULL, null=True, related_name="notices")
    round = models.PositiveSmallIntegerField(null=True)
    seconds = models.PositiveIntegerField(null=True)
    at = models.DateTimeField(default=clock.now)

    def __str__(self) -> str:
        return self.kind

from datetime import date

from django.db import models
from django.db.models import Q
from django.urls import reverse

from accounts.models import LoginLink, Player
from backlog.chores import Chore
from clubs.seasons import Calendar, Length, Season
from infra import clock
from infra.ids import ID_LENGTH, new_id
from infra.locks import lock_row
from infra.problems import not_found

CODE_LENGTH = 8
LONGEST_NAME = 50
LONGEST_NOTICE = 200
MOST_MEMBERS = 1000
MOST_BARRED = 1000
MOST_CLUBS = 20
"""How many clubs one player may belong to or have applied to."""

TOPIC = "clubs"
"""Notified with a club's id when anything on its page changes."""
MEMBERS_TOPIC = "club-members"
"""Notified with `member_key` when a player stops being a member."""
RECOUNT = Chore("recount")
"""Brings a club's boards up to date. A task names a `player`, and the days `since` and `until`."""


def member_key(club_id: str, player_id: int) -> str:
    return f"{club_id}/{player_id}"


class ClubQuerySet(models.QuerySet["Club"]):
    def existing(self) -> "ClubQuerySet":
        return self.filter(deleted_at=None)

    def lock(self, club_id: str) -> "Club":
        """Locks a club, and with it its members and its seasons."""
        if club := lock_row(self.existing().filter(pk=club_id)):
            return club
        raise not_found("club")

    def with_owner_name(self) -> "ClubQuerySet":
        owner = Membership.objects.current().filter(club=models.OuterRef("pk"), role=Role.OWNER)
        return self.annotate(owner_name=models.Subquery(owner.values("player__username")))


class Club(models.Model):
    """A group of players. A deleted club keeps an empty row, so that its races stay closed to others."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    name = models.CharField(max_length=LONGEST_NAME)
    code = models.CharField(max_length=CODE_LENGTH, unique=True, editable=False)
    needs_approval = models.BooleanField(default=False, help_text="An admin lets each newcomer in.")
    notice = models.CharField(max_length=LONGEST_NOTICE, blank=True, help_text="Pinned on the club's page.")
    created_at = models.DateTimeField(default=clock.now, editable=False)
    deleted_at = models.DateTimeField(null=True, editable=False)
    announced_until = models.DateField(
        null=True, editable=False, help_text="The last day whose podium and champion have been announced."
    )

    objects = ClubQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.id])

    @property
    def founded_on(self) -> date:
        return clock.day_of(self.created_at)

    @property
    def invitation_url(self) -> str:
        return reverse("club-invitation", args=[self.code])


class SeasonRules(models.Model):
    """A season as an admin set it. Later seasons repeat it. `Season` explains the fields."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="season_rules", db_index=False)
    since = models.DateField()
    first_day = models.DateField()
    last_day = models.DateField()
    length = models.CharField(max_length=5, choices=Length)
    modes = models.JSONField()
    weekdays = models.JSONField()
    best = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "since"], name="one_set_of_rules_a_season")]

    def __str__(self) -> str:
        return f"{self.club_id} since {self.since}"


class Role(models.TextChoices):
    OWNER = "owner"
    ADMIN = "admin"
    MEMBER = "member"


class MembershipQuerySet(models.QuerySet["Membership"]):
    def current(self) -> "MembershipQuerySet":
        return self.filter(left_on=None)

    def present(self) -> "MembershipQuerySet":
        """Keeps the current members who are not banned from the site."""
        return self.current().filter(player__is_active=True)

    def in_season(self, season: Season) -> "MembershipQuerySet":
        """Keeps those who count in the season: they had joined by its end, and not left by then."""
        return self.filter(Q(left_on=None) | Q(left_on__gt=season.last_day), joined_on__lte=season.last_day)


class Membership(models.Model):
    """A player's time in a club. After they leave, the row is kept if they count in a past season."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="memberships")
    role = models.CharField(max_length=6, choices=Role, default=Role.MEMBER)
    joined_on = models.DateField()
    left_on = models.DateField(null=True)

    objects = MembershipQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["club", "player"], condition=Q(left_on=None), name="one_membership_a_club"
            ),
            models.UniqueConstraint(
                fields=["club"], condition=Q(left_on=None, role="owner"), name="one_owner_a_club"
            ),
        ]
        indexes = [models.Index(fields=["club", "joined_on", "left_on", "player"], name="membership_days")]

    def __str__(self) -> str:
        return f"{self.player_id} in {self.club_id}"

    def counts_until(self, calendar: Calendar) -> date:
        """Returns the first day that no longer counts. Leaving gives up the whole season under way."""
        return calendar.on(self.left_on).since if self.left_on else date.max

    @property
    def is_owner(self) -> bool:
        return self.role == Role.OWNER

    @property
    def is_admin(self) -> bool:
        """Whether the member is an admin or the owner."""
        return self.role != Role.MEMBER


class Enrolment(models.Model):
    """Records that a class list put an account in a club. The next list finds it even after it leaves."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="enrolments", db_index=False)
    link = models.ForeignKey(LoginLink, models.CASCADE, related_name="enrolments")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "link"], name="one_enrolment_a_club")]

    def __str__(self) -> str:
        return f"{self.link_id} in {self.club_id}"


class Application(models.Model):
    """A request to join, which waits for an admin."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="applications", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="club_applications")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_application_a_club")]

    def __str__(self) -> str:
        return f"{self.player_id} to {self.club_id}"


class ClubBan(models.Model):
    """Keeps a player out, whatever code they have."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="bars", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="club_bars")

    class Meta:
        db_table = "clubs_bar"
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_bar_a_club")]

    def __str__(self) -> str:
        return f"{self.player_id} from {self.club_id}"

from typing import Any, ClassVar

from django.contrib.auth.base_user import BaseUserManager
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import AbstractBaseUser, PermissionsMixin
from django.db import models

from accounts import confusables
from accounts.naming import rules
from infra import clock
from infra.ids import ID_LENGTH, new_id
from infra.locks import lock_row
from infra.problems import not_found


class CaselessName(models.TextField[str, str]):
    """A key that is computed from `username` at every write, including `bulk_create`."""

    derive = staticmethod(confusables.caseless)

    def pre_save(self, model_instance: Any, add: bool) -> str:
        setattr(model_instance, self.attname, value := self.derive(model_instance.username))
        return value


class NameShape(CaselessName):
    derive = staticmethod(confusables.skeleton)


def handle_resembles(name: str) -> models.Q:
    """Matches the players, or the former names, whose handle is this name or looks like it."""
    return models.Q(name_key=confusables.caseless(name)) | models.Q(name_shape=confusables.skeleton(name))


class PlayerManager(BaseUserManager["Player"]):
    def named(self, name: str) -> models.QuerySet["Player"]:
        """Finds the player with this handle, ignoring case."""
        return self.filter(name_key=confusables.caseless(name)) if name.isprintable() else self.none()

    def formerly(self, name: str, *, login_only: bool = False) -> models.QuerySet["Player"]:
        """Finds the player who has given up this handle for another."""
        if not name.isprintable():
            return self.none()
        return self.filter(
            former_names__name_key=confusables.caseless(name), former_names__login_only=login_only
        )

    def by_handle(self, name: str) -> "Player | None":
        """Finds the player who has this handle, or else the one whom it still leads to."""
        return self.named(name).first() or self.formerly(name).first()

    def by_login_name(self, name: str) -> "Player | None":
        """Finds the player who logs in with this name: their handle, or one that the site took from them."""
        # Both queries always run, so that the time taken does not tell whether the name exists.
        current, replaced = self.named(name).first(), self.formerly(name, login_only=True).first()
        return current or replaced

    def lock(self, player_id: int) -> "Player":
        """Locks the player's own row, and reads it afresh."""
        if player := lock_row(self.filter(pk=player_id)):
            return player
        raise not_found("player")

    def with_own_handle(self) -> models.QuerySet["Player"]:
        return self.filter(models.Q(kind="account") | models.Q(kind="bot", declared_bot=True))

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.named(username or "").get()

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "Player":
        """Creates a player with an unchecked name. A name that a person chose goes to `workflows.naming`."""
        name = Player.normalize_username(username)
        return self.create(username=name, password=make_password(password), **fields)

    def create_bot(self, name: str) -> "Player":
        """Creates one of the site's own bots. "Ada" gets the handle `Bot-Ada`."""
        return self.create_user(f"Bot-{name}", kind=Player.Kind.BOT)

    def create_superuser(self, username: str, password: str | None = None, email: str = "") -> "Player":
        return self.create_user(username, password, email=email.lower(), is_staff=True, is_superuser=True)


class Player(AbstractBaseUser, PermissionsMixin):
    class Kind(models.TextChoices):
        GUEST = "guest"
        ACCOUNT = "account"
        BOT = "bot"
        DELETED = "deleted"

    username = models.CharField("name", max_length=40, unique=True, help_text=rules.RULE)
    name_key = CaselessName(unique=True, editable=False)
    name_shape = NameShape(unique=True, editable=False)
    display_name = models.CharField(
        max_length=rules.LONGEST_DISPLAY_NAME,
        blank=True,
        default="",
        help_text="Chosen by the player, and shown to anyone in their rooms, clubs and tournaments.",
    )
    supplied_name = models.CharField(
        max_length=rules.LONGEST_DISPLAY_NAME,
        blank=True,
        default="",
        db_default="",
        help_text="Given by somebody else, such as a teacher. Shown only to staff and in the player's clubs.",
    )
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.ACCOUNT)
    email = models.EmailField(blank=True)
    is_active = models.BooleanField("active", default=True, help_text="Off for a banned player.")
    is_staff = models.BooleanField("staff", default=False, help_text="May enter the admin.")
    profile_private = models.BooleanField(default=False)
    preferences = models.JSONField(null=True, editable=False, help_text="Only those that were chosen.")
    created_at = models.DateTimeField(default=clock.now, editable=False)
    seen_at = models.DateTimeField(
        default=clock.now, null=True, editable=False, help_text="To the day. Empty for a player who has left."
    )
    renamed_at = models.DateTimeField(
        null=True, editable=False, help_text="When they last changed their handle."
    )
    declared_bot = models.BooleanField(
        default=False,
        db_default=False,
        editable=False,
        help_text="Its owner has said that a program plays it.",
    )
    cheated = models.BooleanField(
        default=False, db_default=False, editable=False, help_text="The ban is for cheating."
    )
    invitation = models.ForeignKey(
        "Invitation", models.SET_NULL, null=True, editable=False, related_name="players"
    )

    USERNAME_FIELD = "username"
    REQUIRED_FIELDS = ["email"]
    objects: ClassVar[PlayerManager] = PlayerManager()

    class Meta:
        indexes = [
            models.Index(fields=["seen_at"], condition=models.Q(kind="guest"), name="guests_by_absence"),
            models.Index(fields=["id"], condition=models.Q(is_active=False), name="banned_players"),
        ]

    @property
    def is_guest(self) -> bool:
        return self.kind == self.Kind.GUEST

    @property
    def is_bot(self) -> bool:
        """Whether this is one of the site's own bots, or an account that is declared to be a bot."""
        return self.kind == self.Kind.BOT

    @property
    def has_own_handle(self) -> bool:
        """Whether a person chose the handle and logs in with it, as opposed to a generated one."""
        return self.kind == self.Kind.ACCOUNT or (self.is_bot and self.declared_bot)

    @property
    def is_deleted(self) -> bool:
        return self.kind == self.Kind.DELETED

    @property
    def is_present(self) -> bool:
        """Whether the player is neither banned nor deleted, nor a guest who has left."""
        return self.is_active and not (self.is_deleted or (self.is_guest and self.seen_at is None))

    @property
    def takes_duels(self) -> bool:
        """Whether a person can challenge this player."""
        return self.is_present and not self.is_bot

    @property
    def private_display_name(self) -> str:
        """The display name that the player, their clubs and staff see. Empty if there is only the handle."""
        return self.display_name or self.supplied_name

    @property
    def private_name(self) -> str:
        """What to call the player when speaking to them, to their clubs or to staff."""
        return self.private_display_name or self.username

    @property
    def name_for_staff(self) -> str:
        """The handle, after the supplied name if there is one, since a pupil's handle tells staff nothing."""
        return f"{self.supplied_name} ({self.username})" if self.supplied_name else self.username

    @property
    def public_name(self) -> str:
        """What to call the player in a room or a tournament that is not a club's."""
        return self.display_name or self.username

    @property
    def chosen_language(self) -> str | None:
        return (self.preferences or {}).get("language")

    @property
    def redirecting_names(self) -> list[str]:
        """The former handles that still lead to this player."""
        return [each.username for each in self.former_names.filter(login_only=False)]


HAS_PROFILE = models.ExpressionWrapper(
    models.Q(
        player__is_active=True,
        player__profile_private=False,
        player__kind__in=(Player.Kind.ACCOUNT, Player.Kind.BOT),
    ),
    models.BooleanField(),
)
"""An SQL expression for whether others may open the profile of a row's `player`."""

SHOWN_KIND = models.Case(
    models.When(player__kind=Player.Kind.GUEST, player__seen_at=None, then=models.Value("deleted")),
    default="player__kind",
)
"""An SQL expression for the kind of a row's `player`. A guest who has left counts as deleted."""


class FormerName(models.Model):
    """A handle that its owner has changed. Nobody else can take it, so old links never lead to a stranger."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="former_names")
    username = models.CharField(max_length=40)
    name_key = CaselessName(unique=True, editable=False)
    name_shape = NameShape(db_index=True, editable=False)
    login_only = models.BooleanField(
        default=False,
        db_default=False,
        help_text="The site took it away, so it leads to no page. It still logs in with the password.",
    )

    def __str__(self) -> str:
        return self.username


class Invitation(models.Model):
    """Lets strangers into a closed site."""

    code = models.CharField(max_length=16, unique=True, editable=False)
    note = models.CharField(max_length=100, blank=True, help_text="Whom it is for. Only operators see this.")
    uses = models.PositiveIntegerField(default=1, help_text="How many people it lets in.")
    used = models.PositiveIntegerField(default=0, editable=False)
    created_at = models.DateTimeField(default=clock.now, editable=False)
    expires_at = models.DateTimeField("expires")

    def __str__(self) -> str:
        return self.note or f"Invitation {self.pk}"

    @property
    def is_usable(self) -> bool:
        return self.used < self.uses and clock.now() < self.expires_at


class LoginLink(models.Model):
    """The way into an account that has no password. Its code follows from `key` and the site's secret key."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="login_link")
    name = models.CharField(max_length=rules.LONGEST_DISPLAY_NAME, help_text="As on the operator's list.")
    key = models.CharField(  # noqa: DJ001
        max_length=8, unique=True, null=True, editable=False, help_text="Null once revoked."
    )
    created_at = models.DateTimeField(default=clock.now, editable=False)
    used_at = models.DateTimeField("last used", null=True, editable=False)

    def __str__(self) -> str:
        """Leaves out the name, which the admin's history would keep after the account is deleted."""
        return f"Login link {self.pk}"

    @property
    def pupils_name(self) -> str:
        """The name for the slip: as it was listed, unless staff have corrected it since."""
        return self.player.supplied_name or self.name

    @property
    def is_superseded(self) -> bool:
        """Whether the link no longer works, because its account now has a password or staff rights."""
        return self.player.has_usable_password() or self.player.is_staff or self.player.is_superuser


class Identity(models.Model):
    """Says who an account's owner is at a provider of single sign-on."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="identities")
    issuer = models.TextField()
    subject = models.CharField(max_length=255)
    created_at = models.DateTimeField(default=clock.now, editable=False)
    joined_club = models.CharField(
        max_length=ID_LENGTH, default="", help_text="The id of the club that signing on has put them in."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["issuer", "subject"], name="one_account_for_an_identity"),
            models.UniqueConstraint(fields=["player", "issuer"], name="one_identity_at_an_issuer"),
        ]

    def __str__(self) -> str:
        return f"Identity {self.pk}"


class SetupLink(models.Model):
    """A link that makes the site's first operator. Only its code's digest is stored."""

    digest = models.CharField(max_length=64, unique=True, editable=False)
    expires_at = models.DateTimeField(editable=False)

    def __str__(self) -> str:
        return f"Setup link {self.pk}"


class Token(models.Model):
    """A program's credential. Only its digest is stored."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(default=clock.now, editable=False)
    used_at = models.DateTimeField(default=clock.now, editable=False, help_text="To the day.")
    used = models.BooleanField(
        null=True, editable=False, help_text="Null for an old token of which that is not known."
    )

    def __str__(self) -> str:
        return self.name

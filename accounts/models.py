from django.contrib.auth.models import AbstractBaseUser, PermissionsMixin, UserManager
from django.db import models

from infra import clock


class Player(AbstractBaseUser, PermissionsMixin):
    class Kind(models.TextChoices):
        GUEST = "guest"
        ACCOUNT = "account"
        BOT = "bot"

    username = models.CharField("name", max_length=40, unique=True)
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.ACCOUNT)
    email = models.EmailField(blank=True)
    is_active = models.BooleanField(default=True, help_text="Off for a banned player.")
    is_staff = models.BooleanField(default=False)
    profile_private = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=clock.now, editable=False)

    USERNAME_FIELD = "username"
    objects = UserManager()

    @property
    def is_guest(self) -> bool:
        return self.kind == self.Kind.GUEST


class Token(models.Model):
    """A program's credential. Only its digest is stored."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(default=clock.now, editable=False)

    def __str__(self) -> str:
        return self.name

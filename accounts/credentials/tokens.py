"""Issues and looks up bearer tokens."""

import hashlib
import secrets

from django.utils.translation import gettext as _

from accounts.credentials.bans import banned
from accounts.credentials.visits import note_use
from accounts.models import Player, Token
from infra.problems import Problem


def issue_token(player: Player, name: str) -> str:
    """The token itself, which cannot be read again."""
    secret = "spt_" + secrets.token_urlsafe(32)
    Token.objects.create(player=player, name=name, digest=_digest(secret), used=False)
    return secret


def bearer_of(header: str) -> str | None:
    """The secret in an `Authorization` header, if it is of our kind."""
    scheme, _, secret = header.partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def find_token(secret: str) -> Token | None:
    usable = Token.objects.select_related("player").filter(digest=_digest(secret), player__is_active=True)
    if token := usable.first():
        note_use(token)
    return token


def valid_token(secret: str) -> Token:
    """Or a `Problem` that says why it is not."""
    if token := find_token(secret):
        return token
    owner = Player.objects.filter(tokens__digest=_digest(secret)).first()
    message = banned(owner).message if owner else _("That token is unknown or has been revoked.")
    raise Problem("authentication_failed", message, status=401)


def issued_token(secret: str) -> Token:
    """One that was just made. Reading it is no use of it."""
    return Token.objects.get(digest=_digest(secret))


def _digest(secret: str) -> str:
    # 256 random bits need no slow hash.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()

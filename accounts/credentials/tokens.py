"""Issues and looks up bearer tokens."""

import hashlib
import secrets

from django.utils.translation import gettext as _

from accounts.credentials.bans import ban_refusal
from accounts.credentials.visits import PRECISION, note_visit
from accounts.models import Player, Token
from infra import clock
from infra.problems import Problem


def issue_token(player: Player, name: str) -> str:
    """Creates a token and returns its secret, which is not stored and cannot be read again."""
    secret = "spt_" + secrets.token_urlsafe(32)
    Token.objects.create(player=player, name=name, digest=digest_of(secret), used=False)
    return secret


def bearer_secret(header: str) -> str | None:
    """Returns the secret in an `Authorization: Bearer` header, or None for any other header."""
    scheme, _, secret = header.partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def find_token(secret: str) -> Token | None:
    """Returns the token with this secret, unless its player is banned, and records its use."""
    usable = Token.objects.select_related("player").filter(digest=digest_of(secret), player__is_active=True)
    if token := usable.first():
        if not token.used or clock.now() - token.used_at >= PRECISION:
            Token.objects.filter(pk=token.pk).update(used=True, used_at=clock.now())
        note_visit(token.player)
    return token


def valid_token(secret: str) -> Token:
    """Returns the token with this secret, or raises a `Problem` that says why it does not work."""
    if token := find_token(secret):
        return token
    owner = Player.objects.filter(tokens__digest=digest_of(secret)).first()
    message = ban_refusal(owner).message if owner else _("That token is unknown or has been revoked.")
    raise Problem("authentication_failed", message, status=401)


def issued_token(secret: str) -> Token:
    """Returns a token that was just created, without recording that it was used."""
    return Token.objects.get(digest=digest_of(secret))


def digest_of(secret: str) -> str:
    """Returns what is stored in place of a long random secret, which needs no slow hash."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()

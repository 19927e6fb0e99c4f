"""Links accounts to people at the provider. They are matched by issuer and subject, never by email."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import Identity, Player
from infra import clock
from infra.problems import Problem, not_found

PROOF_LASTS = timedelta(minutes=10)
"""How long a sign-on stands in for typing a password."""

_PROOF_KEY = "signed_on"


def identity_of(player: Player) -> Identity | None:
    """Returns the player's identity at the site's present provider."""
    return player.identities.filter(issuer=settings.OIDC_ISSUER).first() if settings.OIDC_ISSUER else None


def identity_with(subject: str) -> Identity | None:
    return (
        Identity.objects.select_related("player").filter(issuer=settings.OIDC_ISSUER, subject=subject).first()
    )


def relies_on_sign_on(player: Player) -> bool:
    """Returns whether the player has no password, and proves who they are through the provider instead."""
    return not player.has_usable_password() and identity_of(player) is not None


@transaction.atomic
def link(player: Player, subject: str) -> Identity:
    if Player.objects.lock(player.pk).is_deleted:
        raise not_found("player")
    identity = identity_of(player)
    if identity is None:
        identity, _is_new = Identity.objects.get_or_create(
            issuer=settings.OIDC_ISSUER, subject=subject, defaults={"player": player}
        )
    if (identity.player_id, identity.subject) != (player.pk, subject):
        message = _("That %(provider)s login belongs to another account here, or this account has another.")
        raise Problem("already_linked", message % {"provider": settings.OIDC_NAME}, status=409)
    return identity


def unlink(player: Player) -> None:
    if not player.has_usable_password():
        raise Problem("no_password", _("Set a password first, or you could not log in again."), status=403)
    player.identities.all().delete()


def note_proof(request: HttpRequest, player: Player) -> None:
    """Remembers that this browser has just shown that it is the account's owner."""
    request.session[_PROOF_KEY] = [player.pk, clock.now().timestamp()]


def has_fresh_proof(request: HttpRequest, player: Player) -> bool:
    who, when = request.session.get(_PROOF_KEY, (None, 0))
    return bool(who == player.pk and clock.now().timestamp() - when < PROOF_LASTS.total_seconds())

"""Creates and removes guests: players who have not signed up."""

from datetime import timedelta

from django.db.models import Q
from django.utils.translation import gettext_noop

from accounts.entry.access import refuse_newcomers_if_closed
from accounts.models import Invitation, Player, Token
from accounts.naming import rules
from accounts.realtime.credentials import recheck_open_sockets
from infra.database import unreferenced
from infra.rate_limits import RateLimit

NEW_GUESTS = RateLimit(gettext_noop("new guests from your address"), "1000/hour")
STALE_AFTER = timedelta(days=180)


def create_guest(client: str, invitation: Invitation | None = None) -> Player:
    if invitation is None:
        refuse_newcomers_if_closed()
        NEW_GUESTS.spend(client)
    return Player.objects.create_user(
        rules.generated_handle("Guest"), kind=Player.Kind.GUEST, invitation=invitation
    )


def remove_guest(guest: Player) -> None:
    """Deletes a guest. If a race or another row still points at them, it only ends their access."""
    guest.tokens.all().delete()
    if _is_referred_to(guest):
        # A new unusable password is a new hash, which ends every session.
        guest.set_unusable_password()
        guest.seen_at, guest.display_name = None, ""
        guest.save(update_fields=["password", "seen_at", "display_name"])
    else:
        guest.delete()
    recheck_open_sockets()


def holds_anything(guest: Player) -> bool:
    """Returns whether the guest has anything for an account to take over, such as a name or a game."""
    return bool(guest.display_name) or _is_referred_to(guest)


def _is_referred_to(player: Player) -> bool:
    """Returns whether any row points at the player, apart from their tokens."""
    return Player.objects.filter(pk=player.pk).exclude(Q(*unreferenced(Player, ignoring=Token))).exists()

"""Players who have not signed up."""

from datetime import timedelta

from django.db import transaction
from django.db.models import ManyToOneRel, ProtectedError

from accounts import names
from accounts.models import Player
from accounts.realtime.credentials import recheck_open_sockets
from accounts.signals import guest_merging, player_leaving
from infra.rate_limits import RateLimit

NEW_GUESTS = RateLimit("new guests from your address", "300/hour")
STALE_AFTER = timedelta(days=180)


def create_guest(client: str) -> Player:
    NEW_GUESTS.spend(client)
    return Player.objects.create_user(names.labelled("Guest"), kind=Player.Kind.GUEST)


@transaction.atomic
def merge_guest(visitor: Player | None, account: Player) -> None:
    """Someone has logged in. If they were a guest, the account takes over what they played."""
    if guest := _still_a_guest(visitor):
        guest_merging.send(Player, guest=guest, account=account)
        try:
            guest.delete()
        except ProtectedError:
            _shut_out(guest)
        recheck_open_sockets()


@transaction.atomic
def retire_guest(player: Player) -> None:
    """Removes a guest, or only their access while a race or a daily still points at them."""
    if guest := _still_a_guest(player):
        player_leaving.send(Player, player=guest)
        _shut_out(guest)
        if not _is_referred_to(guest):
            guest.delete()
        recheck_open_sockets()


def _still_a_guest(player: Player | None) -> Player | None:
    """Locked, since another tab may be signing them up."""
    if player is None or not player.is_guest:
        return None
    return Player.objects.select_for_update().filter(pk=player.pk, kind=Player.Kind.GUEST).first()


def _shut_out(guest: Player) -> None:
    guest.tokens.all().delete()
    # A new unusable password is a new hash, which ends every session.
    guest.set_unusable_password()
    guest.seen_at = None
    guest.save(update_fields=["password", "seen_at"])


def _is_referred_to(player: Player) -> bool:
    return any(
        link.field.model._base_manager.filter(**{link.field.name: player}).exists()
        for link in Player._meta.get_fields(include_hidden=True)
        if isinstance(link, ManyToOneRel)
    )

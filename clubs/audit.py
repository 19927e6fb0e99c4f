"""Checks who is in each club against the rules."""

from collections.abc import Iterator

from accounts.models import Player
from clubs.models import MOST_MEMBERS, Club, Role
from notifications.models import Webhook


def check_clubs() -> Iterator[str]:
    for club in Club.objects.order_by("pk"):
        yield from (f"Club {club.pk}: {fault}" for fault in _faults(club))


def _faults(club: Club) -> Iterator[str]:
    members = club.memberships.current()
    if club.deleted_at:
        if club.memberships.exists():
            yield "it is deleted, but has members."
        if Webhook.objects.filter(pk=club.pk).exists():
            yield "it is deleted, but its chat's address is still stored."
        return
    if not members.filter(role=Role.OWNER).exists():
        yield "it has no owner."
    if members.count() > MOST_MEMBERS:
        yield f"it has more than {MOST_MEMBERS:,} members."
    if barred := members.filter(player__in=club.bars.values("player")).first():
        yield f"player {barred.player_id} is both a member and barred."
    if deleted := members.filter(player__kind=Player.Kind.DELETED).first():
        yield f"player {deleted.player_id} is deleted, but still a member."

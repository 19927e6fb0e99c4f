"""Checks that each notification can be worded, and that each subscription has its player and key."""

from collections.abc import Iterator

from accounts.models import Player
from notifications.kinds import all_kinds
from notifications.models import Notification, PushKey, Subscription


def check_notifications() -> Iterator[str]:
    for note in Notification.objects.exclude(kind__in=all_kinds()).order_by("pk"):
        yield f"Notification {note.pk}: its kind, {note.kind!r}, is unknown."
    for each in Subscription.objects.filter(player__kind=Player.Kind.DELETED).order_by("pk"):
        yield f"Player {each.player_id}: they are deleted, but a browser still takes their pushes."
    if Subscription.objects.exists() and not PushKey.objects.exists():
        yield "Push: browsers are subscribed, but the site's key is missing."

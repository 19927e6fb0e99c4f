"""What a player has yet to be told of moderators' acts."""

from datetime import datetime

import msgspec
from django.db.models import CharField, Exists, OuterRef
from django.db.models.functions import Cast

from accounts.models import Player
from moderation.news import text_of, told
from notifications.models import Notification

MOST_SHOWN = 20
IS_UNREAD = Exists(
    Notification.objects.filter(kind=told.name, subject=Cast(OuterRef("pk"), CharField()), read=False)
)


class SeenMessage(msgspec.Struct):
    id: int
    kind: str
    text: str
    at: datetime


def messages_for(player: Player) -> list[SeenMessage]:
    """Returns the player's unread messages, oldest first."""
    unread = player.messages.filter(IS_UNREAD).order_by("pk")[:MOST_SHOWN]
    return [SeenMessage(each.pk, each.kind, text_of(each), each.at) for each in unread]

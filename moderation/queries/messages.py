"""What a player has yet to be told of moderators' acts."""

from datetime import datetime

import msgspec
from django.utils.translation import gettext as _

from accounts.models import Player
from games.engine import MODES
from moderation.models import Message

MOST_SHOWN = 20


class SeenMessage(msgspec.Struct):
    id: int
    kind: str
    text: str
    at: datetime


def messages_for(player: Player) -> list[SeenMessage]:
    """Returns the player's unread messages, oldest first."""
    unread = Message.objects.filter(player=player).order_by("pk")[:MOST_SHOWN]
    return [SeenMessage(each.pk, each.kind, _text_of(each), each.at) for each in unread]


def _text_of(message: Message) -> str:
    details = dict(message.details)
    if "mode" in details:
        details |= {"mode": MODES[details["mode"]].label, "points": f"{details['points']:+}"}
    texts: dict[str, str] = {
        Message.Kind.REFUNDED: _(
            "Someone you raced has been banned for cheating. Your rating (%(mode)s) was worked out again "
            "without them, and changed by %(points)s."
        ),
        Message.Kind.REFUND_UNDONE: _(
            "The ban on someone you raced has been lifted. Those races count again, so your rating "
            "(%(mode)s) changed by %(points)s."
        ),
        Message.Kind.HANDLE_CHANGED: _("A moderator changed your handle. Log in as %(name)s from now on."),
        Message.Kind.DISPLAY_NAME_CLEARED: _(
            "A moderator cleared your display name. You may choose another."
        ),
        Message.Kind.TITLE_CHANGED: _("A moderator took away the name “%(name)s”. You may choose another."),
    }
    return texts[message.kind] % details

"""Words the messages that tell a player of a moderator's act."""

from django.urls import reverse
from django.utils.translation import gettext as _

from games.engine import MODES
from moderation.models import Message
from notifications.kinds import Words, kind
from notifications.models import Notification, Topic

_PAGES: dict[str, str] = {
    Message.Kind.HANDLE_CHANGED: "account_settings",
    Message.Kind.DISPLAY_NAME_CLEARED: "account_display_name",
}


@kind("moderator_message", Topic.MODERATORS, lambda player: player.messages.all())
def told(message: Message, note: Notification) -> Words:
    # No page says what the message says, so the fragment keeps a visit there from marking it as read.
    return Words(text_of(message), f"{_page_of(message)}#main")


def _page_of(message: Message) -> str:
    if "mode" in message.details:
        return reverse("ratings", args=[message.details["mode"]])
    return str(message.details.get("url") or reverse(_PAGES.get(message.kind, "inbox")))


def text_of(message: Message) -> str:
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

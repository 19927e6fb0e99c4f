"""What clients are sent of the inbox."""

from datetime import datetime

import msgspec


class SeenNotification(msgspec.Struct):
    """An item of your inbox. `text` is in your language, and `url` is the path of a page."""

    id: int
    kind: str
    text: str
    url: str
    at: datetime
    read: bool


class NotificationList(msgspec.Struct):
    results: list[SeenNotification]
    next: str | None

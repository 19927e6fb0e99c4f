"""The operator's pages, in Django's admin."""

from frontend.admin import (
    accounts,
    clubs,
    games,
    invitations,
    login_links,
    moderation,
    queue,
    races,
    tournaments,
)

__all__ = [
    "accounts",
    "clubs",
    "games",
    "invitations",
    "login_links",
    "moderation",
    "queue",
    "races",
    "tournaments",
]

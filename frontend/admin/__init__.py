"""The operator's pages, in Django's admin."""

from frontend.admin import accounts, games, invitations, login_links, moderation, races

__all__ = ["accounts", "games", "invitations", "login_links", "moderation", "races"]

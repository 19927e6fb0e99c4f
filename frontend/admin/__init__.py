"""The operator's pages, in Django's admin."""

from frontend.admin import accounts, games, races, tournaments

__all__ = ["accounts", "games", "races", "tournaments"]

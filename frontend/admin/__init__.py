"""The operator's pages, in Django's admin."""

from frontend.admin import accounts, clubs, games, races, tournaments

__all__ = ["accounts", "clubs", "games", "races", "tournaments"]

"""The operator's pages, in Django's admin."""

# Importing a module registers its pages.
# ruff: noqa: F401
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

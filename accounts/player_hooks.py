"""Lets every app follow a change to a player.

An app whose rows point at players has a `hooks.py`, with a subclass of `PlayerHooks` named `Hooks`. The
workflows call each app's in the order of `INSTALLED_APPS`, in one transaction. On SQLite every move waits for
that transaction, so a hook leaves work on a long past to the backlog.
"""

from collections.abc import Iterable, Sequence
from functools import cache

from django.apps import apps
from django.utils.module_loading import import_string, module_has_submodule

from accounts.models import Player
from infra.locks import Rows


class PlayerHooks:
    def rows_to_lock(self, players: Sequence[Player]) -> Iterable[Rows]:
        """Returns queries for the rows that must be locked before the other hooks run."""
        return ()

    def merge(self, guest: Player, account: Player) -> None:
        """Moves all that a guest holds to the account that they have logged in to."""

    def withdraw(self, player: Player) -> None:
        """Gives up the player's place in whatever is not over, as they are deleted or declared a bot."""

    def delete(self, player: Player) -> None:
        """Erases what must go at once when a player is deleted. Results that others' ranks rest on stay."""

    def delete_a_slice(self, player: Player) -> bool:
        """Erases a part of a deleted player's past. Returns True if there may be more."""
        return False

    def after_sign_up(self, player: Player) -> None:
        """Runs when a guest has become an account."""

    def after_ban_change(self, player: Player) -> None:
        """Runs when the player has been banned, or the ban has been lifted."""

    def after_rename(self, player: Player) -> None:
        """Tells open pages that the player has another name. Only the player's own row may be locked."""


@cache
def all_hooks() -> list[PlayerHooks]:
    """Returns the hooks of every app that has any."""
    # An app with no tables needs none, and drf-spectacular has a module of that name.
    with_hooks = (
        app for app in apps.get_app_configs() if app.models and module_has_submodule(app.module, "hooks")
    )
    return [import_string(f"{app.name}.hooks.Hooks")() for app in with_hooks]

"""Signing up and renaming."""

from django.contrib.auth.hashers import make_password

from accounts.actions import claiming_a_name, free_name
from accounts.models import Player
from accounts.passwords import check_strength
from clubs.actions.players import refresh_clubs
from infra.problems import Problem
from infra.rate_limits import RateLimit
from leaderboards.actions.placing import place_player
from races.actions.players import refresh_seats
from tournaments.actions.players import refresh_entries
from workflows.locks import lock_guest, lock_players

NEW_ACCOUNTS = RateLimit("new accounts from your address", "200/hour")


def sign_up(name: str, password: str, *, email: str = "", visitor: Player | None, client: str) -> Player:
    """A visitor who is a guest becomes the account, and so keeps everything."""
    name = free_name(name)
    check_strength(password, name)
    NEW_ACCOUNTS.spend(client)
    # Hashing is slow, and SQLite has one write lock for the whole site.
    hashed = make_password(password)
    with claiming_a_name():
        guest = lock_guest(visitor)
        player = guest or Player()
        player.username, player.password, player.email = name, hashed, email.lower()
        player.kind = Player.Kind.ACCOUNT
        player.save()
        if guest:
            refresh_seats(player)
            refresh_entries(player)
            refresh_clubs(player)
            place_player(player.pk)
    return player


def rename(player: Player, name: str) -> None:
    if player.kind != Player.Kind.ACCOUNT:
        raise Problem("bad_name", "Only accounts can be renamed: other names say what the player is.")
    name = free_name(name, owner=player, staff=player.is_staff)
    with claiming_a_name():
        lock_players(player)
        player.username = name
        player.save(update_fields=["username", "name_key", "name_shape"])
        refresh_seats(player)
        refresh_entries(player)
        refresh_clubs(player)

"""What changes a player: signing up, the operator's decisions, and leaving."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction

from accounts import names
from accounts.guests import retire_guest
from accounts.models import Player
from accounts.passwords import check_strength
from accounts.realtime.credentials import recheck_open_sockets
from accounts.signals import player_changed, player_leaving
from accounts.tokens import issue_token
from infra.problems import Problem, not_found
from infra.rate_limits import RateLimit

NEW_ACCOUNTS = RateLimit("new accounts from your address", "200/hour")
MOST_TOKENS = 100


def free_name(wanted: str, *, owner: Player | None = None, staff: bool = False) -> str:
    """The name as it would be stored, or a `Problem` that says why it cannot be had."""
    name = Player.normalize_username(wanted).strip()
    names.check_name(name, staff=staff)
    if any(other != owner for other in Player.objects.resembling(name)):
        raise _taken()
    return name


def sign_up(name: str, password: str, *, email: str = "", visitor: Player | None, client: str) -> Player:
    """A visitor who is a guest becomes the account, and so keeps everything."""
    name = free_name(name)
    check_strength(password, name)
    NEW_ACCOUNTS.spend(client)
    # Hashing is slow, and SQLite has one write lock for the whole site.
    hashed = make_password(password)
    with _claiming_a_name():
        guests = Player.objects.select_for_update().filter(kind=Player.Kind.GUEST)
        guest = guests.filter(pk=visitor.pk).first() if visitor else None
        player = guest or Player()
        player.username, player.password, player.email = name, hashed, email.lower()
        player.kind = Player.Kind.ACCOUNT
        player.save()
        if guest:
            player_changed.send(Player, player=player)
    return player


def rename(player: Player, name: str) -> None:
    if player.kind != Player.Kind.ACCOUNT:
        raise Problem("bad_name", "Only accounts can be renamed: other names say what the player is.")
    name = free_name(name, owner=player, staff=player.is_staff)
    with _claiming_a_name():
        player.username = name
        player.save(update_fields=["username", "name_key", "name_shape"])
        player_changed.send(Player, player=player)


def ban(player: Player) -> None:
    """Ends their access at once. Nothing is deleted, so `unban` brings everything back."""
    _set_active(player, False)


def unban(player: Player) -> None:
    _set_active(player, True)


def set_email(player: Player, email: str) -> None:
    player.email = email.lower()
    player.save(update_fields=["email"])


def set_profile_private(player: Player, private: bool) -> None:
    player.profile_private = private
    player.save(update_fields=["profile_private"])


def create_token(player: Player, name: str) -> str:
    if player.tokens.count() >= MOST_TOKENS:
        raise Problem("too_many_tokens", f"An account may have {MOST_TOKENS} tokens. Revoke one.", status=409)
    return issue_token(player, name)


def revoke_token(player: Player, token_id: str) -> None:
    if not (token_id.isalnum() and player.tokens.filter(pk=token_id).delete()[0]):
        raise not_found("token")
    recheck_open_sockets()


@transaction.atomic
def delete_account(player: Player) -> None:
    """The row stays, with no trace of the person, because others' races and boards point at it."""
    if player.is_guest:
        retire_guest(player)
        return
    player_leaving.send(Player, player=player)
    player.tokens.all().delete()
    player.groups.clear()
    player.user_permissions.clear()
    player.username, player.email, player.kind = names.labelled("Deleted"), "", Player.Kind.DELETED
    player.is_staff = player.is_superuser = False
    player.last_login = player.seen_at = None
    player.profile_private = True
    player.set_unusable_password()
    player.save()
    player_changed.send(Player, player=player)
    recheck_open_sockets()


@transaction.atomic
def _set_active(player: Player, active: bool) -> None:
    player.is_active = active
    if Player.objects.filter(pk=player.pk, is_active=not active).update(is_active=active):
        player_changed.send(Player, player=player)
        recheck_open_sockets()


@contextmanager
def _claiming_a_name() -> Iterator[None]:
    """The unique keys decide between two who ask for one name at the same moment."""
    try:
        with transaction.atomic():
            yield
    except IntegrityError as error:
        if Player._meta.db_table not in str(error):
            raise
        raise _taken() from None


def _taken() -> Problem:
    return Problem("name_taken", "That name, or one that looks like it, is taken.", status=409)

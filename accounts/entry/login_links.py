"""Issues, checks and revokes the links that log in an account with no password.

A code is a key, which finds the row, and that key's signature. So a sheet can be printed again, though the
database holds nothing that logs anyone in.
"""

from django.db import transaction
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from accounts.credentials.bans import ban_refusal
from accounts.models import LoginLink, Player
from accounts.realtime.credentials import recheck_open_sockets
from infra import clock
from infra.ids import CODE_ALPHABET, new_code
from infra.problems import Problem

_KEY_LENGTH = 6
CODE_LENGTH = 16


def create_links(names: dict[Player, str]) -> list[LoginLink]:
    """Creates a link for each player, under the name that the operator's list has for them."""
    return LoginLink.objects.bulk_create(
        LoginLink(player=player, name=name, key=key)
        for (player, name), key in zip(names.items(), _free_keys(len(names)), strict=True)
    )


def code_of(link: LoginLink) -> str | None:
    """Returns the code to print for a link, or None if the link no longer works."""
    if link.key is None or link.is_superseded:
        return None
    signature = salted_hmac("login link", f"{link.player_id} {link.key}", algorithm="sha256").digest()
    letters = (CODE_ALPHABET[byte % len(CODE_ALPHABET)] for byte in signature)
    return (link.key + "".join(letters))[:CODE_LENGTH]


def use_link(code: str) -> Player:
    link = LoginLink.objects.select_related("player").filter(key=code[:_KEY_LENGTH]).first()
    if link is None or not constant_time_compare(code, code_of(link) or ""):
        message = _("That code is mistyped, or has been revoked. Check it, or ask for a new one.")
        raise Problem("unknown_code", message, status=404)
    if not link.player.is_active:
        raise ban_refusal(link.player)
    LoginLink.objects.filter(pk=link.pk).update(used_at=clock.now())
    return link.player


def revoke_link(link: LoginLink) -> None:
    _set_key(link, None)


def replace_link(link: LoginLink) -> None:
    _set_key(link, _free_keys(1).pop())


@transaction.atomic
def _set_key(link: LoginLink, key: str | None) -> None:
    """Replaces or removes a link's key, and logs its user out. It skips an account that has a password."""
    player = Player.objects.lock(link.player_id)
    if player.has_usable_password():
        return
    link.key = key
    LoginLink.objects.filter(pk=link.pk).update(key=key)
    # A new unusable password is a new hash, which ends every session.
    player.set_unusable_password()
    player.save(update_fields=["password"])
    player.tokens.all().delete()
    recheck_open_sockets()


def _free_keys(count: int) -> set[str]:
    while True:
        keys = {new_code(_KEY_LENGTH) for _each in range(count)}
        if len(keys) == count and not LoginLink.objects.filter(key__in=keys).exists():
            return keys

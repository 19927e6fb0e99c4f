"""Decides who is let in. A closed site refuses strangers, and places for people refuse declared bots."""

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import Player
from infra.problems import Problem


def is_site_closed() -> bool:
    return bool(settings.ACCESS == "invitation")


def closed_site_error() -> Problem:
    return Problem("closed_site", _("This site is by invitation only. Log in, or send a token."), status=401)


def refuse_newcomers_if_closed() -> None:
    """Refuses to create a player on a closed site, even for a member, who could otherwise let anyone in."""
    if is_site_closed():
        raise Problem(
            "closed_site", _("A new player needs an invitation from this site's operator."), status=403
        )


def refuse_bots(player: Player, message: str) -> None:
    """Raises a `Problem` with this message if the player is a declared bot."""
    if player.declared_bot:
        raise Problem("no_bots", message, status=403)

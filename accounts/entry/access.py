"""Who may come in: strangers, who have neither a login nor a token, and declared bots."""

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import Player
from infra.problems import Problem


def is_site_closed() -> bool:
    return bool(settings.ACCESS == "invitation")


def closed_site_error() -> Problem:
    return Problem("closed_site", _("This site is by invitation only. Log in, or send a token."), status=401)


def refuse_newcomers_if_closed() -> None:
    """Also when a player asks, who could otherwise hand out logins without limit."""
    if is_site_closed():
        raise Problem(
            "closed_site", _("A new player needs an invitation from this site's operator."), status=403
        )


def refuse_bots(player: Player, message: str) -> None:
    """For where people meet."""
    if player.declared_bot:
        raise Problem("no_bots", message, status=403)

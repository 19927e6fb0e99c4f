"""Tells a banned player of the ban. Their session stays, so that lifting the ban restores it."""

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.base import SessionBase
from django.utils.translation import gettext as _

from accounts.models import Player
from infra.problems import Problem


def banned(player: Player) -> Problem:
    message = (
        _("This account has been banned for cheating, and its results have been struck out.")
        if player.cheated
        else _("This account has been banned by the site's operator.")
    )
    return Problem("banned", message, status=403)


def ban_on(session: SessionBase) -> Problem | None:
    """Django takes a banned player's session for an anonymous one."""
    player = (
        SESSION_KEY in session and Player.objects.filter(pk=session[SESSION_KEY], is_active=False).first()
    )
    return banned(player) if player else None

"""Tells a banned player's browser of the ban. Its session stays, so that lifting the ban restores it."""

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.base import SessionBase

from accounts.models import Player
from infra.problems import Problem


def banned(status: int = 403) -> Problem:
    return Problem("banned", "This account has been banned by the site's operator.", status=status)


def is_banned(session: SessionBase) -> bool:
    """Django takes such a session for an anonymous one."""
    return SESSION_KEY in session and Player.objects.filter(pk=session[SESSION_KEY], is_active=False).exists()

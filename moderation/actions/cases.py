"""Puts reports and flags in the queue."""

from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import Player
from games.models import Game
from infra.problems import Problem
from infra.rate_limits import RateLimit
from moderation.models import Case, Reason

REPORTS = RateLimit(gettext_noop("reports"), "10/day")
REPORTS_FROM_ADDRESS = RateLimit(gettext_noop("reports from your address"), "60/day")

_WEIGHTS = {Reason.Kind.LUCK: 80, Reason.Kind.BROWSER: 40, Reason.Kind.REPORT: 20, Reason.Kind.PACE: 20}
_DISCOUNT = 4
"""For what matters less: a guest's word, and a game that is on no board."""


@transaction.atomic
def report(reporter: Player, about: str, subject: dict[str, Any], text: str, client: str) -> None:
    """A second report of one open case replaces the reporter's words, and adds no weight."""
    if subject.get("player") == reporter:
        raise Problem("malformed", _("You cannot report yourself."))
    REPORTS.spend(reporter.pk)
    REPORTS_FROM_ADDRESS.spend(client)
    case = _open_case(about, **subject)
    if not case.reasons.filter(reporter=reporter).update(text=text):
        named = case.player if about == Case.About.NAME else case.club or case.tournament
        details = {"name": _name_of(named)} if named else {}
        _add(case, Reason.Kind.REPORT, reporter.is_guest, reporter=reporter, text=text, details=details)


@transaction.atomic
def flag(game: Game, kind: Reason.Kind, text: str, **details: object) -> None:
    """Once for each game and kind. A flag for luck is about the player, and names the game that raised it."""
    if not game.flags.filter(kind=kind).exists():
        case = _open_case(
            Case.About.RESULT, player=game.player, game=None if kind == Reason.Kind.LUCK else game
        )
        minor = game.player.is_guest or not game.policy.ranked
        _add(case, kind, minor, flagged=game, text=text, details=details)


def _name_of(named: Any) -> str:
    """As it was when reported, since its owner may change it before anyone looks."""
    return " / ".join(filter(None, (str(named), getattr(named, "private_display_name", ""))))


def _open_case(about: str, **subject: Any) -> Case:
    fields = dict.fromkeys(("player", "game", "club", "tournament")) | subject | {"about": about}
    return Case.objects.filter(closed_by=None, **fields).first() or Case.objects.create(**fields)


def _add(case: Case, kind: Reason.Kind, minor: bool, **fields: Any) -> None:
    case.reasons.create(kind=kind, **fields)
    Case.objects.filter(pk=case.pk).update(
        urgency=F("urgency") + _WEIGHTS[kind] // (_DISCOUNT if minor else 1)
    )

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
"""The weight is divided by this for a guest's report, and for a flag on a game that is on no board."""


@transaction.atomic
def report(reporter: Player, about: str, subject: dict[str, Any], text: str, client: str) -> None:
    """Files a report. Reporting an open case again replaces your text, and does not make it more urgent."""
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
    """Flags a game, once for each kind of flag. A flag for luck opens a case about the whole player."""
    if not game.flags.filter(kind=kind).exists():
        subject = None if kind == Reason.Kind.LUCK else game
        case = _open_case(Case.About.RESULT, player=game.player, game=subject)
        minor = game.player.is_guest or not game.policy.ranked
        _add(case, kind, minor, flagged=game, text=text, details=details)


def _name_of(named: Any) -> str:
    """Returns the name to store with a report, since its owner may change it before anyone looks."""
    return " / ".join(filter(None, (str(named), getattr(named, "private_display_name", ""))))


def _open_case(about: str, **subject: Any) -> Case:
    fields = dict.fromkeys(("player", "game", "club", "tournament")) | subject | {"about": about}
    return Case.objects.filter(closed_by=None, **fields).first() or Case.objects.create(**fields)


def _add(case: Case, kind: Reason.Kind, minor: bool, **fields: Any) -> None:
    case.reasons.create(kind=kind, **fields)
    weight = _WEIGHTS[kind] // (_DISCOUNT if minor else 1)
    Case.objects.filter(pk=case.pk).update(urgency=F("urgency") + weight)

"""Makes invitations to a closed site, and lets their bearers in as guests."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from accounts.entry.guests import create_guest
from accounts.models import Invitation, Player
from infra import clock
from infra.ids import new_code
from infra.problems import Problem

CODE_LENGTH = 12
MOST_USES = 10_000
MOST_DAYS = 365
USUAL_DAYS = 7
LONGEST_NOTE = 100


def create_invitation(*, uses: int = 1, days: int = USUAL_DAYS, note: str = "") -> Invitation:
    if not 1 <= uses <= MOST_USES:
        raise Problem(
            "malformed",
            _("An invitation has 1 to %(limit)s uses, not %(uses)s.") % {"limit": MOST_USES, "uses": uses},
        )
    if not 1 <= days <= MOST_DAYS:
        raise Problem(
            "malformed",
            _("An invitation lasts 1 to %(limit)s days, not %(days)s.") % {"limit": MOST_DAYS, "days": days},
        )
    expires_at, note = clock.now() + timedelta(days=days), clean_note(note)
    return Invitation.objects.create(code=new_code(CODE_LENGTH), uses=uses, expires_at=expires_at, note=note)


def clean_note(text: str) -> str:
    note = " ".join(text.split())
    if len(note) > LONGEST_NOTE or not note.isprintable():
        raise Problem(
            "malformed",
            _("A note has at most %(limit)s characters, all of them printable.") % {"limit": LONGEST_NOTE},
        )
    return note


def end_invitation(invitation: Invitation) -> None:
    """Makes an invitation expire now. Those whom it has let in stay."""
    _usable().filter(pk=invitation.pk).update(expires_at=clock.now())


@transaction.atomic
def accept_invitation(code: str, client: str) -> Player:
    invitation = Invitation.objects.filter(code=code).first()
    if invitation is None:
        raise Problem(
            "unknown_code", _("No invitation has that code. Check it for typing errors."), status=404
        )
    # A single UPDATE, so that two people cannot both take the last use.
    if not _usable().filter(pk=invitation.pk).update(used=F("used") + 1):
        if invitation.expires_at <= clock.now():
            raise Problem("invitation_over", _("That invitation has expired. Ask for a new one."), status=403)
        raise Problem("invitation_over", _("That invitation is used up. Ask for a new one."), status=403)
    return create_guest(client, invitation)


def _usable() -> QuerySet[Invitation]:
    return Invitation.objects.filter(used__lt=F("uses"), expires_at__gt=clock.now())

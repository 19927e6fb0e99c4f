"""What a club's admins and its owner do. Each act checks their role under the club's lock."""

from django.db import transaction
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import Player
from clubs.actions.joining import admit, save_with_new_code
from clubs.actions.leaving import end_membership, make_owner
from clubs.models import LONGEST_NAME, MOST_BARRED, TOPIC, Club, Membership, Role
from clubs.queries import membership_in, nobody_named
from infra.problems import Problem, bad_field
from infra.rate_limits import RateLimit
from infra.realtime.notify import notify
from infra.titles import clean_title

ACTS = RateLimit(gettext_noop("changes to your clubs"), "300/minute")


def lock_as(role: Role, club_id: str, player: Player) -> Membership:
    """Locks the club for one who has at least that role, and gives their membership."""
    Club.objects.lock(club_id)
    membership = membership_in(club_id, player.pk, at_least=role)
    ACTS.spend(player.pk)
    notify(TOPIC, club_id)
    return membership


@transaction.atomic
def edit(club_id: str, admin: Player, name: str | None = None, needs_approval: bool | None = None) -> Club:
    """Those who are waiting go on waiting when approval is switched off, until they ask again."""
    club = lock_as(Role.ADMIN, club_id, admin).club
    if name is not None:
        club.name = clean_title(name, LONGEST_NAME)
    if needs_approval is not None:
        club.needs_approval = needs_approval
    club.save(update_fields=["name", "needs_approval"])
    return club


def rename_club(club: Club, name: str) -> None:
    """On the operator's word."""
    Club.objects.existing().filter(pk=club.pk).update(name=name)
    notify(TOPIC, club.pk)


@transaction.atomic
def replace_code(club_id: str, admin: Player) -> None:
    save_with_new_code(lock_as(Role.ADMIN, club_id, admin).club)


@transaction.atomic
def answer_application(club_id: str, admin: Player, applicant: Player, *, approved: bool) -> None:
    Player.objects.lock(applicant.pk)
    club = lock_as(Role.ADMIN, club_id, admin).club
    if not club.applications.filter(player=applicant).delete()[0]:
        if approved and club.memberships.current().filter(player=applicant).exists():
            return  # Another admin was quicker.
        raise Problem("not_found", _("Nobody of that name is waiting to join."), status=404)
    if approved:
        admit(club, applicant)


@transaction.atomic
def remove(club_id: str, admin: Player, player: Player, *, bar: bool) -> None:
    """A member or an applicant. Someone who has left already can still be barred."""
    own = lock_as(Role.ADMIN, club_id, admin)
    membership = own.club.memberships.current().filter(player=player).first()
    if player == admin:
        raise bad_field("player", _("You cannot remove yourself. Leave the club instead."))
    if membership and membership.is_admin and not own.is_owner:
        message = (
            _("Nobody can remove the owner.")
            if membership.is_owner
            else _("Only the owner can remove an admin.")
        )
        raise Problem("not_owner", message, status=403)
    applied = own.club.applications.filter(player=player).delete()[0]
    if membership:
        end_membership(membership)
    elif not (applied or bar):
        raise nobody_named()
    if bar:
        _bar(own.club, player)


def _bar(club: Club, player: Player) -> None:
    if club.bars.exclude(player=player).count() >= MOST_BARRED:
        message = _("A club can bar %(limit)s players. Lift a bar, or replace the code instead.") % {
            "limit": number_format(MOST_BARRED, force_grouping=True)
        }
        raise Problem("too_many_bars", message, status=409)
    club.bars.get_or_create(player=player)


@transaction.atomic
def unbar(club_id: str, admin: Player, player: Player) -> None:
    lock_as(Role.ADMIN, club_id, admin).club.bars.filter(player=player).delete()


@transaction.atomic
def set_role(club_id: str, owner: Player, player: Player, role: str) -> None:
    """Making somebody the owner hands the club over."""
    club = lock_as(Role.OWNER, club_id, owner).club
    membership = club.memberships.present().filter(player=player).first()
    if membership is None:
        raise nobody_named()
    if membership.role == role:
        return
    if membership.is_owner:
        raise Problem("owner_stays", _("Hand the club over to another member first."), status=409)
    if player.is_guest and role != Role.MEMBER:
        raise Problem("guest", _("A guest must sign up before they can run a club."), status=409)
    if role == Role.OWNER:
        make_owner(membership)
    else:
        club.memberships.filter(pk=membership.pk).update(role=role)


@transaction.atomic
def appoint_owner(membership: Membership) -> None:
    """On the operator's word, as when the owner is banned or lost."""
    club = Club.objects.lock(membership.club_id)
    if heir := club.memberships.current().filter(pk=membership.pk).first():
        make_owner(heir)


@transaction.atomic
def leave(club_id: str, player: Player) -> None:
    """Also withdraws a request to join."""
    if Club.objects.lock(club_id).applications.filter(player=player).delete()[0]:
        notify(TOPIC, club_id)
        return
    membership = membership_in(club_id, player.pk)
    if membership.is_owner:
        raise Problem("owner_stays", _("Hand the club over, or delete it, before you leave."), status=409)
    end_membership(membership)

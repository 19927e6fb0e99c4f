"""The changes that a club's admins and owner can make. Each checks their role under the club's lock."""

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import Player
from clubs import news
from clubs.actions.joining import admit, save_with_new_code
from clubs.actions.leaving import end_membership, make_owner
from clubs.models import LONGEST_NAME, LONGEST_NOTICE, MOST_BARRED, TOPIC, Club, Membership, Role
from clubs.queries import membership_in, nobody_named
from infra.problems import Problem, bad_field, limit_reached
from infra.rate_limits import RateLimit
from infra.realtime.notify import notify
from infra.titles import clean_title

ACTS = RateLimit(gettext_noop("changes to your clubs"), "300/minute")


def lock_as(role: Role, club_id: str, player: Player) -> Membership:
    """Locks the club and returns the player's membership. Refuses a player with a lesser role."""
    Club.objects.lock(club_id)
    membership = membership_in(club_id, player.pk, at_least=role)
    ACTS.spend(player.pk)
    notify(TOPIC, club_id)
    return membership


@transaction.atomic
def edit(
    club_id: str,
    admin: Player,
    name: str | None = None,
    needs_approval: bool | None = None,
    notice: str | None = None,
) -> Club:
    """Changes a club's settings. If the need for approval is dropped, applicants must still ask again."""
    club = lock_as(Role.ADMIN, club_id, admin).club
    if name is not None:
        club.name = clean_title(name, LONGEST_NAME)
    if needs_approval is not None:
        club.needs_approval = needs_approval
    if notice is not None:
        club.notice = clean_title(notice, LONGEST_NOTICE) if notice else ""
    club.save(update_fields=["name", "needs_approval", "notice"])
    return club


def rename_club(club: Club, name: str) -> None:
    """Renames a club for the operator, with no check of roles."""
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
        news.admitted.send_again([applicant.pk], club.pk)


@transaction.atomic
def remove(club_id: str, admin: Player, player: Player, *, bar: bool) -> None:
    """Removes a member or an applicant, and bans them if `bar`. Even a former member can be banned."""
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
        message = _("A club can bar %(limit)s players. Lift a bar, or replace the code instead.")
        raise limit_reached("too_many_bars", message, MOST_BARRED)
    club.bars.get_or_create(player=player)


@transaction.atomic
def unbar(club_id: str, admin: Player, player: Player) -> None:
    lock_as(Role.ADMIN, club_id, admin).club.bars.filter(player=player).delete()


@transaction.atomic
def set_role(club_id: str, owner: Player, player: Player, role: str) -> None:
    """Changes a member's role. Making them the owner hands the club over."""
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
    """Hands a club over for the operator, as when its owner is banned or has lost their login."""
    club = Club.objects.lock(membership.club_id)
    if heir := club.memberships.current().filter(pk=membership.pk).first():
        make_owner(heir)


@transaction.atomic
def leave(club_id: str, player: Player) -> None:
    """Ends the player's membership, or withdraws their request to join."""
    if Club.objects.lock(club_id).applications.filter(player=player).delete()[0]:
        notify(TOPIC, club_id)
        return
    membership = membership_in(club_id, player.pk)
    if membership.is_owner:
        raise Problem("owner_stays", _("Hand the club over, or delete it, before you leave."), status=409)
    end_membership(membership)

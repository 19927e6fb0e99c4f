"""Ends memberships and clubs. The caller holds the club's lock, and deals with its rooms and tournaments."""

from accounts.models import Player
from clubs.actions.recounts import ask_for_recount
from clubs.models import MEMBERS_TOPIC, RECOUNT, TOPIC, Club, Membership, Role, member_key
from clubs.queries import present_season
from infra import clock
from infra.realtime.notify import EVERYTHING, notify
from notifications.webhooks import delete_webhook


def end_membership(membership: Membership) -> None:
    day, since = clock.today(), present_season(membership.club_id).since
    if membership.joined_on < since:
        membership.left_on, membership.role = day, Role.MEMBER
        membership.save(update_fields=["left_on", "role"])
    else:
        membership.delete()
    ask_for_recount(membership.club_id, [membership.player_id], since)
    notify(MEMBERS_TOPIC, member_key(membership.club_id, membership.player_id))


def make_owner(heir: Membership) -> None:
    """Makes a member the owner. The previous owner, if still a member, becomes an admin."""
    Membership.objects.current().filter(club=heir.club_id, role=Role.OWNER).update(role=Role.ADMIN)
    heir.role = Role.OWNER
    heir.save(update_fields=["role"])
    notify(TOPIC, heir.club_id)


def transfer_ownership(club: Club) -> bool:
    """Gives the club to its longest-standing admin, else account, else guest. Returns False if none."""
    heir = min(
        club.memberships.current().select_related("player").order_by("joined_on", "pk"),
        key=lambda each: (
            not each.player.is_active,
            not each.is_admin,
            each.player.kind != Player.Kind.ACCOUNT,
        ),
        default=None,
    )
    if heir:
        make_owner(heir)
    return heir is not None


def dissolve(club: Club) -> None:
    for rows in (club.memberships, club.applications, club.bars, club.season_rules, RECOUNT.tasks(club.pk)):
        rows.all().delete()
    delete_webhook(club.pk)
    club.name, club.notice, club.deleted_at = "", "", clock.now()
    club.save(update_fields=["name", "notice", "deleted_at"])
    notify(MEMBERS_TOPIC, EVERYTHING)

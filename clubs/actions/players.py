"""What a change to a player does to their clubs. The caller is a workflow, which has locked the player."""

from accounts.models import Player
from clubs.actions.leaving import end_membership, pass_on
from clubs.actions.locks import lock_clubs
from clubs.actions.recounts import recount_everywhere
from clubs.models import TOPIC, Application, Bar, Club, Membership, Role
from clubs.queries import club_ids_of
from infra.realtime.notify import notify


def refresh_clubs(player: Player) -> None:
    """Shows the player anew on the pages of their clubs."""
    notify(TOPIC, *club_ids_of(player))


def hand_over_memberships(guest: Player, account: Player) -> None:
    """A bar on either holds for both, unless the account is a member in its own right."""
    _lock_clubs_of(guest, account)
    recount_everywhere(guest.pk)
    own = {each.club_id: each for each in account.memberships.current()}
    barred = set(account.club_bars.values_list("club", flat=True))
    for stay in guest.memberships.current():
        if stay.club_id in own:
            _combine(stay, own[stay.club_id])
        elif stay.club_id in barred and not stay.is_owner:
            end_membership(stay)
    guest.memberships.update(player=account)
    joined = set(account.memberships.current().values_list("club", flat=True))
    guest.club_bars.exclude(club__in=joined | barred).update(player=account)
    guest.club_applications.exclude(club__in=account.club_applications.values("club")).update(player=account)
    _forget_requests_and_bars(guest)
    account.club_bars.filter(club__in=joined).delete()
    account.club_applications.filter(
        club__in={*joined, *account.club_bars.values_list("club", flat=True)}
    ).delete()
    recount_everywhere(account.pk)


def _combine(guests: Membership, accounts: Membership) -> None:
    accounts.joined_on = min(guests.joined_on, accounts.joined_on)
    accounts.role = min(guests.role, accounts.role, key=Role.values.index)
    guests.delete()
    accounts.save(update_fields=["joined_on", "role"])


def leave_clubs(player: Player) -> list[Club]:
    """Passes on those that the player owns, and gives those that nobody is left in."""
    _lock_clubs_of(player)
    _forget_requests_and_bars(player)
    empty = []
    for stay in player.memberships.current().select_related("club"):
        owned = stay.is_owner
        end_membership(stay)
        if owned and not pass_on(stay.club):
            empty.append(stay.club)
    return empty


def _forget_requests_and_bars(player: Player) -> None:
    player.club_applications.all().delete()
    player.club_bars.all().delete()


def _lock_clubs_of(*players: Player) -> None:
    lock_clubs(
        club_id
        for model in (Membership, Application, Bar)
        for club_id in model._default_manager.filter(player__in=players).values_list("club", flat=True)
    )

"""What a change to a player does to their clubs."""

from collections.abc import Iterator, Sequence

from accounts.models import Player
from accounts.player_hooks import PlayerHooks
from clubs.actions.leaving import end_membership
from clubs.actions.recounts import recount_everywhere
from clubs.models import TOPIC, Club, Membership, Role
from clubs.queries import club_ids_of
from infra.locks import Rows
from infra.realtime.notify import notify


class Hooks(PlayerHooks):
    def rows_to_lock(self, players: Sequence[Player]) -> Iterator[Rows]:
        for link in ("memberships", "applications", "bars"):
            yield Club.objects.filter(**{f"{link}__player__in": players})

    def merge(self, guest: Player, account: Player) -> None:
        """Moves the memberships. A club's ban on either applies to the account, unless it is a member."""
        recount_everywhere(guest.pk)
        own = {each.club_id: each for each in account.memberships.current()}
        barred = set(account.club_bars.values_list("club", flat=True))
        for membership in guest.memberships.current():
            if membership.club_id in own:
                _combine(membership, own[membership.club_id])
            elif membership.club_id in barred and not membership.is_owner:
                end_membership(membership)
        guest.memberships.update(player=account)
        joined = set(club_ids_of(account))
        guest.club_bars.exclude(club__in=joined | barred).update(player=account)
        guest.club_applications.exclude(club__in=account.club_applications.values("club")).update(
            player=account
        )
        self.delete(guest)
        account.club_bars.filter(club__in=joined).delete()
        account.club_applications.filter(
            club__in={*joined, *account.club_bars.values_list("club", flat=True)}
        ).delete()
        recount_everywhere(account.pk)

    def delete(self, player: Player) -> None:
        """Deletes requests and bans. `workflows.clubs` ends memberships, since that may end a club."""
        player.club_applications.all().delete()
        player.club_bars.all().delete()

    def after_ban_change(self, player: Player) -> None:
        recount_everywhere(player.pk)

    def after_rename(self, player: Player) -> None:
        notify(TOPIC, *club_ids_of(player))


def _combine(guests: Membership, accounts: Membership) -> None:
    accounts.joined_on = min(guests.joined_on, accounts.joined_on)
    accounts.role = min(guests.role, accounts.role, key=Role.values.index)
    guests.delete()
    accounts.save(update_fields=["joined_on", "role"])

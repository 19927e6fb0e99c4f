"""The base class of sockets that may show what is a club's."""

from accounts.realtime.consumers import PlayerSocket
from clubs.models import MEMBERS_TOPIC, Membership, member_key
from clubs.queries import members_only
from infra.realtime.feeds import Feed


def _still_members(keys: list[str]) -> dict[str, bool]:
    clubs, players = zip(*(key.split("/") for key in keys), strict=True)
    stays = Membership.objects.current().filter(club__in=set(clubs), player__in=set(players))
    return {member_key(*stay): True for stay in stays.values_list("club", "player")}


_members: Feed[str, bool] = Feed(MEMBERS_TOPIC, _still_members, pause=0.2)


class MemberSocket(PlayerSocket):
    """Refuses an outsider, and closes when its member leaves or is removed."""

    def admitting_club(self) -> str | None:
        """Runs in a database thread. Gives the club, if there is one, or raises for an outsider."""
        raise NotImplementedError

    async def opened(self) -> None:
        await super().opened()
        if club_id := await self.while_opening(self.admitting_club):
            key = member_key(club_id, self.required_player_id())
            self.follow(_members, key, self._close_unless_member, at_once=False)

    async def _close_unless_member(self, member: bool | None) -> None:
        if not member:
            await self.close_for(members_only())

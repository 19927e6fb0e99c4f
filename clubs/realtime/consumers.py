"""The base class of sockets whose content may be for a club's members only."""

from accounts.realtime.consumers import PlayerSocket
from clubs.models import MEMBERS_TOPIC, Membership, member_key
from clubs.queries import members_only
from infra.realtime.feeds import Feed


def _still_members(keys: list[str]) -> dict[str, bool]:
    clubs, players = zip(*(key.split("/") for key in keys), strict=True)
    memberships = Membership.objects.current().filter(club__in=set(clubs), player__in=set(players))
    return {member_key(*membership): True for membership in memberships.values_list("club", "player")}


_members: Feed[str, bool] = Feed(MEMBERS_TOPIC, _still_members, pause=0.2)


class MemberSocket(PlayerSocket):
    """Refuses an outsider, and closes when its member leaves or is removed."""

    def admitting_club(self) -> str | None:
        """Returns the id of the socket's club, if any, or refuses an outsider. It runs in a thread."""
        raise NotImplementedError

    async def opened(self) -> None:
        await super().opened()
        if club_id := await self.while_opening(self.admitting_club):
            key = member_key(club_id, self.required_player_id())
            self.follow(_members, key, self._close_unless_member, at_once=False)

    async def _close_unless_member(self, member: bool | None) -> None:
        if not member:
            await self.close_for(members_only())

"""A club's day, live."""

from datetime import datetime

from clubs.models import TOPIC, Club
from clubs.queries import members_only, membership_in
from clubs.realtime.consumers import MemberSocket
from daily import days
from infra.realtime.feeds import Feed
from infra.realtime.sockets import encode
from leaderboards.clubs.actions import recount_if_asked
from leaderboards.clubs.queries.today import TodayView
from leaderboards.clubs.schemas import ClubFrame


def _load(club_ids: list[str]) -> dict[str, TodayView]:
    recount_if_asked(club_ids)
    return {club.pk: TodayView(club) for club in Club.objects.existing().filter(pk__in=club_ids)}


def _midnight(view: TodayView) -> datetime:
    return days.closes_at(view.shared.date)


_clubs: Feed[str, TodayView] = Feed(TOPIC, _load, pause=1, poll=10, due=_midnight)


class ClubSocket(MemberSocket):
    """Follows today's results, the season's leaders and the open rooms of a club that you are in."""

    sends = {"club": ClubFrame}

    def admitting_club(self) -> str:
        return membership_in(self.route["club_id"], self.player_id).club_id

    async def opened(self) -> None:
        await super().opened()
        self.follow(_clubs, self.route["club_id"], self._show)

    async def _show(self, view: TodayView | None) -> None:
        if view is None or self.player_id not in view.roster:
            await self.close_for(members_only())
        else:
            await self.push(encode(view.seen_by(self.player_id, ClubFrame)))

from clubs.realtime.consumers import MemberSocket
from games.play.log import COMPETITIONS_TOPIC
from infra.problems import not_found
from infra.realtime.feeds import Feed
from races.actions.overdue import advance_and_view_all
from races.queries import check_may_see
from races.realtime.presence import SeatKey, presence
from races.schemas import RaceView, SeenRace

views: Feed[str, RaceView] = Feed(
    COMPETITIONS_TOPIC, advance_and_view_all, pause=0.6, due=lambda view: view.next_moment
)


class RaceSocket(MemberSocket):
    """Follows a race, and shows you as connected if you have a seat. A club's race is for members only."""

    sends = {"race": SeenRace}
    seat: SeatKey | None = None

    def admitting_club(self) -> str | None:
        return check_may_see(self.route["race_id"], self.player_id)

    async def opened(self) -> None:
        await super().opened()
        self.race_id: str = self.route["race_id"]
        views.subscribe(self.race_id, self._show)
        self.cleanup.callback(self._tidy)

    def _tidy(self) -> None:
        views.unsubscribe(self.race_id, self._show)
        self._sit(None)

    async def _show(self, view: RaceView | None) -> None:
        if self.closing:
            return
        if view is None:
            self._tidy()
            await self.close_for(not_found("race"))
        elif view.merged_into:
            views.unsubscribe(self.race_id, self._show)
            self.race_id = view.merged_into
            views.subscribe(self.race_id, self._show)
        else:
            place = None if view.shared.phase == "finished" else view.places.get(self.player_id)
            self._sit(SeatKey(self.race_id, place.seat_id) if place else None)
            if place and self.seat and not place.connected:
                # One of the player's tabs closed in another process, but this one is still open.
                presence.report(self.seat)
            await self.push(view.frame_for(self.player_id))

    def _sit(self, seat: SeatKey | None) -> None:
        if seat != self.seat:
            if self.seat:
                presence.depart(self.seat, sent_away=self.closing and not self.credential_ended)
            if seat:
                presence.arrive(seat)
            self.seat = seat

from accounts.realtime.consumers import PlayerSocket
from games.play.log import COMPETITIONS_TOPIC
from infra.problems import not_found
from infra.realtime.feeds import Feed
from races.queries import load_rooms
from races.realtime.presence import SeatKey, presence
from races.schemas import RaceView

rooms: Feed[str, RaceView] = Feed(
    COMPETITIONS_TOPIC, load_rooms, pause=0.6, due=lambda room: room.next_moment
)


class RaceSocket(PlayerSocket):
    """Open to anyone with the link. For someone seated, it is also their presence."""

    seat: SeatKey | None = None

    async def opened(self) -> None:
        await super().opened()
        self.race_id: str = self.route["race_id"]
        rooms.subscribe(self.race_id, self._show)
        self.cleanup.callback(self._tidy)

    def _tidy(self) -> None:
        rooms.unsubscribe(self.race_id, self._show)
        self._sit(None)

    async def _show(self, room: RaceView | None) -> None:
        if room is None:
            self._tidy()
            await self.close_for(not_found("race"))
        elif room.merged_into:
            rooms.unsubscribe(self.race_id, self._show)
            self.race_id = room.merged_into
            rooms.subscribe(self.race_id, self._show)
        else:
            place = None if room.shared.phase == "finished" else room.places.get(self.player_id)
            self._sit(SeatKey(self.race_id, place.seat_id) if place else None)
            if place and self.seat and not place.connected:
                # Another process has seen another of this player's tabs close.
                presence.report(self.seat)
            await self.push(room.frame_for(self.player_id))

    def _sit(self, seat: SeatKey | None) -> None:
        if seat != self.seat:
            if self.seat:
                presence.depart(self.seat)
            if seat:
                presence.arrive(seat)
            self.seat = seat

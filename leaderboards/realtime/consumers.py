"""The top of a day's board, live. Everyone gets the same frame, encoded once."""

from datetime import date

from accounts.realtime.consumers import PlayerSocket
from daily.days import parse_day
from games.queries import mode_named
from infra.realtime.feeds import Feed
from infra.realtime.sockets import Message, encode
from leaderboards.boards import TOPIC, BoardName, Kind
from leaderboards.queries.standings import LEADERS, DailyStanding, daily_page


class Board(Message):
    date: date
    mode: str
    count: int
    results: list[DailyStanding]


def _frame(channel: str) -> bytes:
    written, mode = channel.split("/")
    day = date.fromisoformat(written)
    page = daily_page(day, mode, None, length=LEADERS)
    return encode(Board(day, mode, page.size, page.standings))


_boards: Feed[str, bytes] = Feed(
    TOPIC, lambda channels: {each: _frame(each) for each in channels}, pause=1, poll=5
)


class BoardSocket(PlayerSocket):
    """Follows the top ten of a day's board. Anyone may connect."""

    sends = {"board": Board}

    async def opened(self) -> None:
        await super().opened()
        channel = BoardName(Kind.SCORE, mode_named(self.route["mode"]), parse_day(self.route["day"])).channel
        self.follow(_boards, channel, self._show)

    async def _show(self, frame: bytes | None) -> None:
        if frame:
            await self.push(frame)

from time import perf_counter

import msgspec

from accounts.realtime.consumers import PlayerSocket
from games.play.endings import expire_if_overdue
from games.queries import own_game
from games.realtime.live_game import LiveGame
from games.schemas import Act, GameState
from infra import clock, metrics
from infra.database import in_database_thread
from infra.realtime.sockets import Ping, Pong


class GameSocket(PlayerSocket):
    """A game, for its player only. Send each action with one more than the last `seq`."""

    sends = {"state": GameState}
    decoder = msgspec.json.Decoder(Act | Ping)

    async def opened(self) -> None:
        await super().opened()
        game_id, player_id = self.route["game_id"], self.required_player_id()
        game = await in_database_thread(lambda: expire_if_overdue(own_game(game_id, player_id)))
        self.live = LiveGame.join(game, self)
        self.cleanup.callback(self.live.leave, self)
        await self.live.greet(self, game.seq)

    async def heard(self, message: Act) -> None:
        began = perf_counter()
        await self.live.act(self, message.seq, message.action, message.after)
        metrics.ACK_SECONDS.observe(perf_counter() - began)

    def pong(self) -> Pong:
        game, now = self.live.game, clock.now()
        return Pong(game.time_on_clock(now), game.time_left(now))

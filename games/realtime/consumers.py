from time import perf_counter

import msgspec

from accounts.realtime.consumers import PlayerSocket
from games.models import Game
from games.play.endings import expire_if_overdue
from games.play.start import start_clock
from games.play.state import State
from games.queries import own_game
from games.realtime.live_game import LiveGame, Replayed, replayed
from games.realtime.presence import Connection, presence
from games.schemas import Act, GameState
from infra import clock, metrics
from infra.realtime import capacity
from infra.realtime.sockets import Ping, Pong


class GameSocket(PlayerSocket):
    """Plays a game, for its player only. Number each action with the last state's `seq` plus one."""

    sends = {"state": GameState}
    decoder = msgspec.json.Decoder(Act | Ping)
    keeps_games_going = True

    async def opened(self) -> None:
        await super().opened()
        game, past = await self.while_opening(self._read_game)
        self.live = LiveGame.join(game, past, self)
        self.cleanup.callback(self.live.leave, self)
        self.connection = Connection(self.live)
        if game.competition:
            presence.add(self.connection)
            self.cleanup.callback(presence.remove, self.connection)
        await self.live.greet(self, game.seq)

    def _read_game(self) -> tuple[Game, Replayed]:
        game = expire_if_overdue(own_game(self.route["game_id"], self.required_player_id()))
        if game.finished or not game.shown:
            capacity.refuse_if_nearly_full()
        game = start_clock(game)
        return game, replayed(game, State.first(game))

    async def heard(self, message: Act) -> None:
        began = perf_counter()
        await self.live.act(self, message.seq, message.action, message.after)
        metrics.ACK_SECONDS.observe(perf_counter() - began)

    def pong(self) -> Pong:
        self.connection.note_ping()
        game, now = self.live.game, clock.now()
        return Pong(game.time_on_clock(now), game.time_left(now))

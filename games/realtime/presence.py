"""Records which idle players of a competition are still connected, for the quiet ending."""

import asyncio
import logging
import time
from datetime import timedelta

from games.play import quiet
from games.realtime.live_game import LiveGame
from infra import clock
from infra.database import DatabaseFault, in_database_thread

logger = logging.getLogger(__name__)

_IDLE_AFTER = quiet.WARN_AFTER - timedelta(seconds=15)
"""When a player counts as idle. It is early enough for the warning, and active players cost no write."""
_SILENT_AFTER_SECONDS = 7
"""When a browser, which pings every 3 s, counts as gone. The web server would take most of a minute."""


class Connection:
    """One socket of a game."""

    def __init__(self, live: LiveGame) -> None:
        self.live = live
        self._pinged_at: float | None = None

    def note_ping(self) -> None:
        self._pinged_at = time.monotonic()

    @property
    def is_up(self) -> bool:
        """Whether pings still arrive. A program that never pings is up as long as its socket is open."""
        return self._pinged_at is None or time.monotonic() - self._pinged_at < _SILENT_AFTER_SECONDS

    @property
    def is_idle(self) -> bool:
        game = self.live.game
        return timedelta(milliseconds=game.time_on_clock(clock.now()) - game.elapsed_ms) >= _IDLE_AFTER


class Presence:
    """This process's connections to the games of competitions."""

    def __init__(self) -> None:
        self._connections: set[Connection] = set()
        self._task: asyncio.Task[None] | None = None

    def add(self, connection: Connection) -> None:
        self._connections.add(connection)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())

    def remove(self, connection: Connection) -> None:
        self._connections.remove(connection)

    async def _run(self) -> None:
        while self._connections:
            if idle := {each.live.game.pk for each in self._connections if each.is_up and each.is_idle}:
                try:
                    await in_database_thread(quiet.record_connected, idle)
                except DatabaseFault as fault:
                    logger.warning("Recording who is connected waits for the database (%s).", fault)
            await asyncio.sleep(quiet.BEAT_SECONDS)


presence = Presence()

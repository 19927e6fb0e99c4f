"""Records, on a thread of the web process, that the site is up."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from games.play.quiet import BEAT_SECONDS, record_uptime
from infra.database import DatabaseFault, borrowed_connection
from races.models import Race


@contextmanager
def heartbeat() -> Iterator[None]:
    stopping = threading.Event()

    def beat() -> None:
        while not stopping.wait(BEAT_SECONDS):
            # A beat that cannot be stored leaves a gap, which is just what happened to the players.
            with suppress(DatabaseFault), borrowed_connection():
                record_uptime(lobbies_open=Race.objects.lobbies().exists())

    threading.Thread(target=beat, name="heartbeat", daemon=True).start()
    try:
        yield
    finally:
        stopping.set()

"""Tracks who is connected to a race. Each process renews a lease on its seats, which lapses if it dies."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction

from games.play.log import COMPETITIONS_TOPIC
from infra import clock
from infra.database import DatabaseFault, in_database_thread
from infra.realtime.notify import notify
from races.models import Seat

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 5
LEASE = timedelta(seconds=15)
LINGER = timedelta(seconds=1.5)
"""Long enough to go from the lobby to the table without seeming to drop."""
HELD_FOR_A_RELOAD = timedelta(seconds=4)
HELD_FOR_A_PROGRAM = timedelta(minutes=5)
"""A program need not open a socket. Its place is kept this long after it last asked about the lobby."""

_GATHER_SECONDS = 0.2


class SeatKey(NamedTuple):
    race_id: str
    seat_id: int


class Presence:
    def __init__(self) -> None:
        self._sockets: Counter[SeatKey] = Counter()
        self._changed: set[SeatKey] = set()
        self._wake = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    def arrive(self, seat: SeatKey) -> None:
        self._sockets[seat] += 1
        self.report(seat)

    def depart(self, seat: SeatKey, *, sent_away: bool = False) -> None:
        """Notes that a socket closed. If the server closed it, as for a restart, the lease is left to run."""
        self._sockets[seat] -= 1
        if not self._sockets[seat]:
            del self._sockets[seat]
            if not sent_away:
                self.report(seat)

    def report(self, seat: SeatKey) -> None:
        """Schedules a write of whether this process has a socket for the seat."""
        self._changed.add(seat)
        self._wake.set()
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        next_beat = time.monotonic() + HEARTBEAT_SECONDS
        while self._sockets or self._changed:
            with suppress(TimeoutError):
                async with asyncio.timeout(next_beat - time.monotonic()):
                    await self._wake.wait()
            self._wake.clear()
            changed, self._changed = self._changed, set()
            here = changed & self._sockets.keys()
            if time.monotonic() >= next_beat:
                here, next_beat = set(self._sockets), time.monotonic() + HEARTBEAT_SECONDS
            try:
                await in_database_thread(_store, here, changed - here, {each.race_id for each in changed})
            except DatabaseFault as fault:
                logger.warning("Presence waits for the database (%s).", fault)
            await asyncio.sleep(_GATHER_SECONDS)


def hold_seat(seat_id: int, *, by_program: bool) -> None:
    """Keeps a lobby seat after an HTTP request: briefly for a browser, which opens a socket next."""
    held_until = clock.now() + (HELD_FOR_A_PROGRAM if by_program else LEASE)
    Seat.objects.filter(pk=seat_id).update(held_until=held_until)


@transaction.atomic
def _store(here: Collection[SeatKey], gone: Collection[SeatKey], race_ids: Collection[str]) -> None:
    now = clock.now()
    # Departures go first, because a seat that moved to another lobby is in both lists.
    for keys, present, held in ((gone, LINGER, HELD_FOR_A_RELOAD), (here, LEASE, LEASE)):
        if keys:
            # Skipping locked rows rules out a deadlock. The next heartbeat catches a skipped seat.
            seats = Seat.objects.filter(pk__in=[each.seat_id for each in keys])
            free = seats.select_for_update(skip_locked=True, no_key=True).values("pk")
            Seat.objects.filter(pk__in=free).update(present_until=now + present, held_until=now + held)
    if race_ids:
        notify(COMPETITIONS_TOPIC, *race_ids)


presence = Presence()

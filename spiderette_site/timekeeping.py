"""Keeps games' times true when the system clock is set back, and logs every step of that clock.

After a step back, the site's clock stays ahead by as much, also across a restart. Once nobody is playing,
it returns to the system clock.
"""

import logging
import time
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from django.db import transaction
from django.db.models import F

from games.models import ClockReading, Game, Uptime
from games.play.log import GAMES_TOPIC
from infra import clock
from infra.database import DatabaseFault, borrowed_connection
from infra.jobs import repeat_on_a_thread
from infra.realtime.notify import notify

logger = logging.getLogger(__name__)

LOOK_EVERY_SECONDS = 1
READ_EVERY_SECONDS = 10
SMALLEST_STEP_SECONDS = 0.05
"""The smallest change that counts as a step of the system clock. Anything less is ordinary drift."""
QUIET_FOR = timedelta(hours=1)
"""How long nobody must have played before the clock goes back. It is a tournament's longest break."""


def keep_time(*, for_players: bool) -> None:
    """Keeps this process's clock from going back. Only a web process passes `for_players=True`."""
    keeper = Timekeeper(for_players)
    keeper.look()
    repeat_on_a_thread(keeper.look, every=LOOK_EVERY_SECONDS)


class Timekeeper:
    def __init__(self, for_players: bool) -> None:
        self.for_players = for_players
        self.system_origin = _system_origin()
        self.lead = 0.0
        """How many seconds the site's clock is ahead of the system's."""
        self.resumed = False
        self.reading_is_stale = True
        self.next_reading = 0.0
        self._set_lead(0)

    def look(self) -> None:
        self._notice_step()
        with suppress(DatabaseFault), borrowed_connection():
            if not self.resumed:
                self._resume()
            if self.lead and _nobody_is_playing():
                self._return_to_system_clock()
            if self.for_players:
                self._record_reading()

    def _notice_step(self) -> None:
        before, self.system_origin = self.system_origin, _system_origin()
        step = self.system_origin - before
        if abs(step) < SMALLEST_STEP_SECONDS:
            self._set_lead(self.lead)
            return
        self._set_lead(self.lead - step)
        self.reading_is_stale = True
        if step > 0:
            logger.warning("The system clock jumped forward by %.1f s, or the machine slept.", step)
        else:
            _log_step_back(-step)

    def _resume(self) -> None:
        """Goes on from the last reading, if the system clock is now behind it."""
        if reading := ClockReading.objects.first():
            same_boot = reading.boot and reading.boot == _boot()
            passed = time.monotonic() - reading.steady_seconds if same_boot else 0
            behind = reading.at.timestamp() + passed - time.time()
            # Two machines' clocks may differ a little.
            if behind > max(self.lead, 1):
                self._set_lead(behind)
                _log_step_back(behind)
        self.resumed = True

    def _return_to_system_clock(self) -> None:
        if self.for_players:
            _move_games_back(timedelta(seconds=self.lead))
        self._set_lead(0)
        self.reading_is_stale = True
        logger.info("Nobody is playing, so the site's clock follows the system clock again.")

    def _record_reading(self) -> None:
        """Stores the site's time, so that a restart cannot set it back.

        It does so after each step of the clock, and regularly while a ranked game is being played.
        """
        if not self.reading_is_stale and time.monotonic() < self.next_reading:
            return
        if self.reading_is_stale or _ranked_game_is_open():
            fields = {"at": clock.now(), "boot": _boot(), "steady_seconds": time.monotonic()}
            ClockReading.objects.update_or_create(pk=1, defaults=fields)
        self.reading_is_stale, self.next_reading = False, time.monotonic() + READ_EVERY_SECONDS

    def _set_lead(self, seconds: float) -> None:
        self.lead = seconds if seconds >= SMALLEST_STEP_SECONDS else 0
        clock.run_steadily_from(self.system_origin + self.lead)


def _system_origin() -> float:
    """Returns the system's time at `time.monotonic()` zero. It reads thrice, in case of an interruption."""
    return max(time.time() - time.monotonic() for _ in range(3))


def _boot() -> str:
    with suppress(OSError):
        return Path("/proc/sys/kernel/random/boot_id").read_text().strip()
    return ""


def _log_step_back(seconds: float) -> None:
    logger.warning(
        "The system clock was set back by %.1f s. So that no game's time is cut short, the site's clock "
        "stays ahead until nobody is playing.",
        seconds,
    )


def _ranked_game_is_open() -> bool:
    return Game.objects.unfinished().ranked().filter(deadline__gt=clock.now()).exists()


def _nobody_is_playing() -> bool:
    lately = clock.now() - QUIET_FOR
    return not (
        Uptime.objects.filter(until__gt=lately).exists()
        or Game.objects.filter(created_at__gt=lately).exists()
        or _ranked_game_is_open()
    )


@transaction.atomic
def _move_games_back(span: timedelta) -> None:
    """Keeps the time on the clocks of unfinished practice games, when the site's clock goes back."""
    games = Game.objects.unfinished().unranked()
    notify(GAMES_TOPIC, *games.order_by("pk").select_for_update(no_key=True).values_list("pk", flat=True))
    games.update(starts_at=F("starts_at") - span, paused_at=F("paused_at") - span)

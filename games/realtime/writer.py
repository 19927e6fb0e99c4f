"""Stores moves in batches: all sockets' waiting actions share one transaction, on a thread of its own."""

import asyncio
import logging
import math
import time
from concurrent.futures import ThreadPoolExecutor
from enum import Enum, auto
from typing import TypeAlias

from django.db import OperationalError, connection

from games.play import log
from games.play.log import Step
from infra import metrics
from infra.database import DatabaseFault, in_database_thread, priority_transaction
from infra.realtime.notify import notify_now
from infra.storage import note_if_write_refused

logger = logging.getLogger(__name__)

GATHER_SECONDS = 0.015
"""The least time from one commit to the next. A lone player never waits for it."""
LOCKED_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 1.6)
"""The seconds between tries at a game that another transaction has locked. No other game waits."""
ENDINGS_AT_ONCE = 50
STUCK_SECONDS = 3
FAILURE_SECONDS = 10
"""How long a failed commit counts as stuck, since a server taken out of use gets no more moves to try."""


class _WriteResult(Enum):
    STORED = auto()
    STALE = auto()
    LOCKED = auto()


_Waiting: TypeAlias = tuple[Step, asyncio.Future[_WriteResult]]


class Writer:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="writer")
        self._waiting: list[_Waiting] = []
        self._task: asyncio.Task[None] | None = None
        self._endings: dict[int, list[_Waiting]] = {}
        """By deal, for as long as a task is storing that deal's."""
        self._ending_tasks: set[asyncio.Task[None]] = set()
        self._writing_since, self._failed_at = math.inf, -math.inf

    @property
    def stuck(self) -> bool:
        """Whether the present commit is taking too long, or the last one has just failed."""
        now = time.monotonic()
        return now - self._writing_since > STUCK_SECONDS or now - self._failed_at < FAILURE_SECONDS

    async def commit(self, step: Step) -> bool:
        """Returns whether the step is now durably stored. After a `DatabaseFault`, it may be or not."""
        attempt = self._end_game if step.state.play.finished else self._join_batch
        pauses = iter(LOCKED_PAUSES)
        while (outcome := await attempt(step)) is _WriteResult.LOCKED:
            if (pause := next(pauses, None)) is None:
                logger.warning("A move waits for a game that another transaction keeps locked.")
                raise OperationalError("Another transaction holds the game.")
            await asyncio.sleep(pause)
        return outcome is _WriteResult.STORED

    async def _end_game(self, step: Step) -> _WriteResult:
        """Queues a step that ends a game. It writes boards and ratings too, so it stays out of the batch."""
        outcome: asyncio.Future[_WriteResult] = asyncio.get_running_loop().create_future()
        if (deal_id := step.game.deal_id) not in self._endings:
            self._endings[deal_id] = []
            self._ending_tasks.add(task := asyncio.create_task(self._drain_endings(deal_id)))
            task.add_done_callback(self._ending_tasks.discard)
        self._endings[deal_id].append((step, outcome))
        return await outcome

    async def _drain_endings(self, deal_id: int) -> None:
        """Stores a deal's waiting endings, many to a transaction, since they would take turns anyway."""
        waiting = self._endings[deal_id]
        while batch := waiting[:ENDINGS_AT_ONCE]:
            del waiting[:ENDINGS_AT_ONCE]
            await self._store_endings(batch)
        del self._endings[deal_id]

    async def _store_endings(self, batch: list[_Waiting]) -> None:
        try:
            _answer(batch, await in_database_thread(_write_endings, [step for step, _ in batch]))
        except Exception as fault:
            if isinstance(fault, OperationalError) or len(batch) == 1:
                _fail(batch, fault)
            else:
                # One damaged game must not keep the others from ending.
                for each in batch:
                    await self._store_endings([each])

    async def _join_batch(self, step: Step) -> _WriteResult:
        outcome: asyncio.Future[_WriteResult] = asyncio.get_running_loop().create_future()
        self._waiting.append((step, outcome))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        return await outcome

    async def _drain(self) -> None:
        while self._waiting:
            began = self._writing_since = time.monotonic()
            batch, self._waiting = self._waiting, []
            metrics.WRITE_QUEUE.set(len(batch))
            steps = [step for step, _ in batch]
            try:
                outcomes = await asyncio.get_running_loop().run_in_executor(self._thread, _write, steps)
            except Exception as fault:
                if time.monotonic() - self._failed_at > FAILURE_SECONDS:
                    logger.error("Moves cannot be stored. %s", fault)
                self._failed_at = time.monotonic()
                _fail(batch, fault)
            else:
                self._failed_at = -math.inf
                _answer(batch, outcomes)
            metrics.WRITE_QUEUE.set(0)
            self._writing_since = math.inf
            if len(batch) > 1 or self._waiting:
                await asyncio.sleep(began + GATHER_SECONDS - time.monotonic())


def _answer(batch: list[_Waiting], outcomes: dict[str, _WriteResult]) -> None:
    for step, waiter in batch:
        if not waiter.cancelled():
            waiter.set_result(outcomes[step.game.pk])
    _notify_watchers([step for step, _ in batch if outcomes[step.game.pk] is _WriteResult.STORED])


def _fail(batch: list[_Waiting], fault: Exception) -> None:
    note_if_write_refused(fault)
    for _, waiter in batch:
        if not waiter.cancelled():
            waiter.set_exception(fault)


def _write(steps: list[Step]) -> dict[str, _WriteResult]:
    # The writer keeps its connection, so that busy pages cannot leave it without one.
    kept = connection.connection
    try:
        with priority_transaction():
            return _outcomes(steps, log.append(steps, skip_locked=True))
    except DatabaseFault:
        died = getattr(kept, "closed", False)
        connection.close()
        if not died:
            raise
    # PostgreSQL may have restarted since the last move. If the first try did commit, its steps are stale now.
    return _write(steps)


def _write_endings(steps: list[Step]) -> dict[str, _WriteResult]:
    return _outcomes(steps, {game.pk for game in log.store_on_one_deal(steps, skip_locked=True)})


def _outcomes(steps: list[Step], stored: set[str]) -> dict[str, _WriteResult]:
    locked = log.blocked_by_lock([step for step in steps if step.game.pk not in stored])
    stale = dict.fromkeys((step.game.pk for step in steps), _WriteResult.STALE)
    return stale | dict.fromkeys(locked, _WriteResult.LOCKED) | dict.fromkeys(stored, _WriteResult.STORED)


def _notify_watchers(steps: list[Step]) -> None:
    if steps:
        notify_now(log.GAMES_TOPIC, [step.game.pk for step in steps], here=False)
    if competitions := {step.game.competition for step in steps if step.game.competition}:
        notify_now(log.COMPETITIONS_TOPIC, competitions)


writer = Writer()

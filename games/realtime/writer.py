"""Group commit: the waiting actions of all sockets go into one transaction, on a thread of its own."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from games.play import log
from games.play.log import Step
from infra import metrics
from infra.database import DatabaseFault, in_database_thread, priority_transaction
from infra.realtime.notify import notify_now

GATHER_SECONDS = 0.015
"""The least time from one commit to the next. A lone player never waits for it."""


class Writer:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="writer")
        self._waiting: list[tuple[Step, asyncio.Future[bool]]] = []
        self._task: asyncio.Task[None] | None = None
        metrics.WRITE_QUEUE.set_function(lambda: len(self._waiting))

    async def commit(self, step: Step) -> bool:
        """Whether the step is now durably stored. After a `DatabaseFault`, nobody knows."""
        if step.state.play.finished:
            # Boards and ratings are written with an ending, and must not hold up everyone's moves.
            stored = await in_database_thread(log.store, step)
            _notify_watchers([step] if stored else [])
            return stored
        outcome: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((step, outcome))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        return await outcome

    async def _drain(self) -> None:
        while self._waiting:
            began = time.monotonic()
            batch, self._waiting = self._waiting, []
            steps = [step for step, _ in batch]
            try:
                stored = await asyncio.get_running_loop().run_in_executor(self._thread, _write, steps)
            except Exception as fault:
                for _, outcome in batch:
                    if not outcome.cancelled():
                        outcome.set_exception(fault)
            else:
                for step, outcome in batch:
                    if not outcome.cancelled():
                        outcome.set_result(step.game.pk in stored)
                _notify_watchers([step for step in steps if step.game.pk in stored])
            if len(batch) > 1 or self._waiting:
                await asyncio.sleep(began + GATHER_SECONDS - time.monotonic())


def _write(steps: list[Step]) -> set[str]:
    # The writer keeps its connection, so that busy pages cannot leave it without one.
    try:
        with priority_transaction():
            return log.append(steps)
    except DatabaseFault:
        connection.close()
        raise


def _notify_watchers(steps: list[Step]) -> None:
    if steps:
        notify_now(log.GAMES_TOPIC, [step.game.pk for step in steps], here=False)
    if competitions := {step.game.competition for step in steps if step.game.competition}:
        notify_now(log.COMPETITIONS_TOPIC, competitions)


writer = Writer()

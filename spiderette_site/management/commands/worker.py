import gc
import logging
import os
import signal
import threading
from argparse import SUPPRESS, ArgumentParser
from typing import Any

from django.core.management import BaseCommand
from django.utils.module_loading import autodiscover_modules

from infra.jobs import RETRY_SECONDS, run_periodic_jobs
from infra.postgresql.base import limit_waits
from infra.search_jobs import run_until_idle, search_jobs, wait_until_due
from spiderette_site.monitoring.logs import log_uncaught_errors
from spiderette_site.server.children import ends_before, start_command, when_process_ends
from spiderette_site.timekeeping import keep_time

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Do the background work: verified deals, dailies, reviews, and closing what is overdue."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--until-process-ends", type=int, metavar="PID", help="Stop when that process has ended."
        )
        # A worker passes this when it starts its search process.
        parser.add_argument("--searches", action="store_true", help=SUPPRESS)

    def handle(self, *, until_process_ends: int | None, searches: bool, **options: Any) -> None:
        log_uncaught_errors()
        stop = threading.Event()
        if not searches:
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(number, lambda *_: stop.set())
        limit_waits()
        keep_time(for_players=False)
        autodiscover_modules("jobs")
        # Or the collector would walk all that is loaded by now, perhaps with the write lock held.
        gc.freeze()
        if searches:
            # The worker itself keeps its priority, since every move waits while it holds SQLite's lock.
            if hasattr(os, "nice"):
                os.nice(10)
            # A compiled search cannot be interrupted, and dropping one loses nothing that is stored.
            when_process_ends(until_process_ends or os.getppid(), lambda: os._exit(0))
            run_until_idle(search_jobs)
            return
        if until_process_ends is not None:
            when_process_ends(until_process_ends, stop.set)
        searching = threading.Thread(target=_search_when_due, args=(stop,), name="searches", daemon=True)
        searching.start()
        run_periodic_jobs(stop)
        searching.join(timeout=2)


def _search_when_due(stop: threading.Event) -> None:
    """Starts the search process whenever one of its jobs is due and it is not running."""
    while wait_until_due(search_jobs, stop):
        with start_command("worker", "--searches") as child:
            if not ends_before(child, stop):
                child.kill()
        if child.returncode and not stop.is_set():
            logger.error("The search process ended with status %s.", child.returncode)
            stop.wait(RETRY_SECONDS)

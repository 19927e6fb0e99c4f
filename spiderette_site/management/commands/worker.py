import asyncio
import gc
import logging
import os
import signal
import threading
from argparse import SUPPRESS, ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.utils.module_loading import autodiscover_modules

from infra.database import borrowed_connection
from infra.jobs import RETRY_SECONDS, run_once, run_periodic_jobs
from infra.postgresql.waits import limit_waits
from infra.search_jobs import run_until_idle, search_jobs, wait_until_due
from notifications.delivery.queue import due_deliveries
from spiderette_site.backups.automatic import back_up_if_due, report_failure
from spiderette_site.backups.schedule import is_backup_due
from spiderette_site.monitoring.logs import log_uncaught_errors
from spiderette_site.server.children import ends_before, start_command, when_process_ends
from spiderette_site.timekeeping import keep_time

logger = logging.getLogger(__name__)

DELIVERY_POLL_SECONDS = 3
BACKUP_POLL_SECONDS = 30
BACKUP_RETRY_SECONDS = 3600


class Command(BaseCommand):
    help = "Do the background work: verified deals, dailies, reviews, and closing what is overdue."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--until-process-ends", type=int, metavar="PID", help="Stop when that process has ended."
        )
        # A worker passes one of these when it starts a child.
        parser.add_argument("--backup", action="store_true", help=SUPPRESS)
        parser.add_argument("--deliveries", action="store_true", help=SUPPRESS)
        parser.add_argument("--searches", action="store_true", help=SUPPRESS)

    def handle(
        self,
        *,
        until_process_ends: int | None,
        searches: bool,
        backup: bool,
        deliveries: bool,
        **options: Any,
    ) -> None:
        log_uncaught_errors()
        if backup:
            _become_a_child(until_process_ends)
            back_up_if_due()
            return
        if deliveries:
            _deliver(until_process_ends)
            return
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
            _become_a_child(until_process_ends)
            run_until_idle(search_jobs)
            return
        if until_process_ends is not None:
            when_process_ends(until_process_ends, stop.set)
        searching = threading.Thread(target=_search_when_due, args=(stop,), name="searches", daemon=True)
        searching.start()
        threading.Thread(target=_deliver_when_due, args=(stop,), name="deliveries", daemon=True).start()
        if settings.BACKUPS_KEPT:
            threading.Thread(target=_back_up_when_due, args=(stop,), name="backups", daemon=True).start()
        run_periodic_jobs(stop)
        searching.join(timeout=2)


def _become_a_child(worker_pid: int | None) -> None:
    """Lowers this process's priority, and ends it when the worker ends."""
    # The worker itself keeps its priority, since every move waits while it holds SQLite's lock.
    if hasattr(os, "nice"):
        os.nice(10)
    # A compiled search cannot be interrupted, and dropping a search or a backup loses nothing that is stored.
    when_process_ends(worker_pid or os.getppid(), lambda: os._exit(0))


def _back_up_when_due(stop: threading.Event) -> None:
    """Makes each backup in a child, so that it delays no job and its memory is given back."""
    while not stop.is_set():
        if _backup_is_missing():
            with start_command("worker", "--backup") as child:
                if not ends_before(child, stop):
                    child.kill()
                    return
            if child.returncode and not stop.is_set():
                with borrowed_connection():
                    report_failure(f"Its process ended with status {child.returncode}.")
            if _backup_is_missing():
                stop.wait(BACKUP_RETRY_SECONDS)
        stop.wait(BACKUP_POLL_SECONDS)


def _backup_is_missing() -> bool:
    try:
        return is_backup_due()
    except OSError:
        return True  # The child meets the same error, and reports it.


def _search_when_due(stop: threading.Event) -> None:
    """Starts the search process whenever one of its jobs is due and it is not running."""
    while wait_until_due(search_jobs, stop):
        with start_command("worker", "--searches") as child:
            if not ends_before(child, stop):
                child.kill()
        if child.returncode and not stop.is_set():
            logger.error("The search process ended with status %s.", child.returncode)
            stop.wait(RETRY_SECONDS)


def _deliver_when_due(stop: threading.Event) -> None:
    """Calls other servers from a child, so that they delay no job and a site at rest holds no HTTP client."""
    while not stop.wait(DELIVERY_POLL_SECONDS):
        if run_once("Delivering", lambda: due_deliveries().exists()):
            with start_command("worker", "--deliveries") as child:
                if not ends_before(child, stop):
                    child.kill()
            if child.returncode and not stop.is_set():
                logger.error("The delivery process ended with status %s.", child.returncode)


def _deliver(worker_pid: int | None) -> None:
    from notifications.delivery.sending import deliver_until_idle  # noqa: PLC0415

    when_process_ends(worker_pid or os.getppid(), lambda: os._exit(0))
    limit_waits()
    keep_time(for_players=False)
    asyncio.run(deliver_until_idle())

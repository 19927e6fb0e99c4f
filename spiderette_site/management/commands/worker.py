import os
import signal
import threading
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand
from django.utils.module_loading import autodiscover_modules

from infra.jobs import run_periodic_jobs, run_solver_jobs
from infra.postgresql.base import limit_waits
from spiderette_site.monitoring.logs import log_uncaught_errors
from spiderette_site.server.children import when_process_ends
from spiderette_site.timekeeping import keep_time


class Command(BaseCommand):
    help = "Do the background work: verified deals, dailies, reviews, and closing what is overdue."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--until-process-ends", type=int, metavar="PID", help="Stop when that process has ended."
        )

    def handle(self, *, until_process_ends: int | None, **options: Any) -> None:
        log_uncaught_errors()
        stop = threading.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stop.set())
        if hasattr(os, "nice"):
            os.nice(10)
        if until_process_ends is not None:
            when_process_ends(until_process_ends, stop.set)
        limit_waits()
        keep_time(for_players=False)
        autodiscover_modules("jobs")
        threading.Thread(target=run_solver_jobs, args=(stop,), name="solver", daemon=True).start()
        run_periodic_jobs(stop)
        # A compiled search cannot be interrupted, and dropping one loses nothing that is stored.
        os._exit(0)

import os
import signal
import sys
import threading
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand
from django.utils.module_loading import autodiscover_modules

from infra.jobs import run_periodic_jobs, run_solver_jobs
from spiderette_site.monitoring.logs import log_uncaught_errors


class Command(BaseCommand):
    help = "Do the background work: verified deals, dailies, reviews, and closing what is overdue."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--until-input-closes", action="store_true", help="Stop with the process that started this one."
        )

    def handle(self, *, until_input_closes: bool, **options: Any) -> None:
        log_uncaught_errors()
        stop = threading.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stop.set())
        if until_input_closes:
            threading.Thread(target=_stop_at_end_of_input, args=(stop,), daemon=True).start()
        if hasattr(os, "nice"):
            os.nice(10)
        autodiscover_modules("jobs")
        threading.Thread(target=run_solver_jobs, args=(stop,), name="solver", daemon=True).start()
        run_periodic_jobs(stop)
        # A compiled search cannot be interrupted, and dropping one loses nothing that is stored.
        os._exit(0)


def _stop_at_end_of_input(stop: threading.Event) -> None:
    sys.stdin.buffer.read()
    stop.set()

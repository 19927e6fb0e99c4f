"""Runs the worker as a child process of `serve`, and restarts it if it dies."""

import logging
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings

logger = logging.getLogger(__name__)

RESTART_SECONDS = 2


class _Supervisor(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="worker-supervisor", daemon=True)
        self.stopping = threading.Event()

    def run(self) -> None:
        while not self.stopping.is_set():
            self._run_once()
            self.stopping.wait(RESTART_SECONDS)

    def _run_once(self) -> None:
        with subprocess.Popen(
            [sys.executable, "-m", "spiderette_site", "worker", "--until-process-ends", str(os.getpid())],
            # On Windows, importing NumPy hangs while another thread reads a piped input.
            stdin=subprocess.DEVNULL,
            cwd=settings.BASE_DIR,
            env=os.environ
            | {
                "SPIDERETTE_DATA_DIR": str(settings.DATA_DIR),
                "SPIDERETTE_CACHE_DIR": str(settings.CACHE_DIR),
            },
            # A group of its own keeps Ctrl-C for the parent. A session of its own would too, but Linux
            # may share the CPU equally between sessions, whatever their processes' priority.
            process_group=0,
        ) as child:
            while child.poll() is None:
                if self.stopping.wait(0.5):
                    child.terminate()
                    return
            logger.error("The worker ended with status %s; starting another.", child.returncode)


@contextmanager
def child_worker() -> Iterator[None]:
    supervisor = _Supervisor()
    supervisor.start()
    try:
        yield
    finally:
        supervisor.stopping.set()
        supervisor.join(timeout=10)

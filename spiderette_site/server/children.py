"""Runs the worker and the web processes as children of `serve`, and restarts any that dies."""

import logging
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

import psutil
from django.conf import settings

logger = logging.getLogger(__name__)

RESTART_SECONDS = 2


def start_command(*command: str, files: Sequence[int] = ()) -> subprocess.Popen[bytes]:
    """Starts a `spiderette` command that ends when this process does."""
    # The child starts in another folder, where a relative path would mean something else.
    names = ("DATA_DIR", "CACHE_DIR", "BACKUP_DIR")
    folders = {f"SPIDERETTE_{name}": str(getattr(settings, name)) for name in names}
    return subprocess.Popen(
        [sys.executable, "-m", "spiderette_site", *command, "--until-process-ends", str(os.getpid())],
        # On Windows, importing NumPy hangs while another thread reads a piped input.
        stdin=subprocess.DEVNULL,
        cwd=settings.BASE_DIR,
        env=os.environ | folders,
        pass_fds=files,
        # A group of its own keeps Ctrl-C for the parent. A session of its own would too, but Linux
        # may share the CPU equally between sessions, whatever their processes' priority.
        process_group=0,
    )


def ends_before(child: subprocess.Popen[bytes], stop: threading.Event) -> bool:
    """Waits until the child ends or `stop` is set. Returns True if the child has ended."""
    while child.poll() is None:
        if stop.wait(0.5):
            return False
    return True


class Child(threading.Thread):
    """Keeps a `spiderette` command running."""

    def __init__(
        self, name: str, *command: str, files: Sequence[int] = (), on_end: Callable[[int], None] | None = None
    ) -> None:
        super().__init__(name=name, daemon=True)
        self.command, self.files, self.on_end = command, files, on_end
        self.stopping = threading.Event()

    def run(self) -> None:
        while not self.stopping.is_set():
            with start_command(*self.command, files=self.files) as child:
                if not ends_before(child, self.stopping):
                    child.terminate()
                    return
            logger.error("The %s ended with status %s; starting another.", self.name, child.returncode)
            if self.on_end:
                self.on_end(child.pid)
            self.stopping.wait(RESTART_SECONDS)


@contextmanager
def running(*children: Child) -> Iterator[None]:
    for child in children:
        child.start()
    try:
        yield
    finally:
        for child in children:
            child.stopping.set()
        for child in children:
            child.join(timeout=10)


def when_process_ends(pid: int, call: Callable[[], object]) -> None:
    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(pid)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        call()

    threading.Thread(target=watch, daemon=True).start()

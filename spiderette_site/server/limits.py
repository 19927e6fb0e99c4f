"""The limits of a web process, under either Daphne or Uvicorn."""

import gc
import sys
from contextlib import suppress

from django.conf import settings

from infra.realtime.capacity import MOST_FILES

if sys.platform != "win32":
    import resource

BACKLOG = 2048
LARGEST_MESSAGE = 256 * 1024
"""The largest frame that the server reads. A socket refuses any over `LARGEST_FRAME`, and says why."""
UNSENT_BYTES = 1024 * 1024
STALLED_SECONDS = 15
DRAIN_SECONDS = 5
SPARE_FILES = 64
"""How many open files are kept from connections, for the database, hints and static files."""


def too_large() -> bytes:
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024
    return b'{"code": "too_large", "message": "A request\'s body may be up to %d kB."}' % limit


def tune_process() -> None:
    if sys.platform != "win32":
        # Each socket is an open file, and the usual soft limit is 1,024.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, MOST_FILES)), hard))
    # Database threads give up the GIL at every call and would wait 5 ms to get it back.
    sys.setswitchinterval(0.001)
    # What is loaded by now stays, so the collector need not walk it again.
    gc.collect()
    gc.freeze()
    # A batch of moves or standings outlives the default 700 allocations, and would be walked in vain.
    # Closed sockets are cycles that only a full collection frees. That stops every move for some tenths
    # of a second in a full process, so it comes about every two minutes there.
    gc.set_threshold(10_000, 3, 30)

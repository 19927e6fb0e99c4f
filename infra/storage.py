"""Notices when the database takes no writes, as on a full disk, and says so in the log and to /readyz."""

import logging
import math
import time

from django.db import connection

from infra.database import DatabaseFault

logger = logging.getLogger(__name__)

REMEMBERED_SECONDS = 10
_PROBE_SECONDS = 1
_SQLITE_NAMES = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY")
_POSTGRESQL_STATES = ("53100", "58030", "25006")
"""A full disk, an I/O error, and a read-only transaction."""

_refused_at = _logged_at = _probed_at = -math.inf


def note_if_write_refused(fault: BaseException) -> None:
    """Remembers and logs the fault, if it means that the database refuses writes."""
    global _refused_at, _logged_at
    cause = fault.__cause__
    sqlite_name, state = getattr(cause, "sqlite_errorname", ""), getattr(cause, "sqlstate", "")
    if sqlite_name.startswith(_SQLITE_NAMES) or state in _POSTGRESQL_STATES:
        _refused_at = time.monotonic()
        if _refused_at - _logged_at > REMEMBERED_SECONDS:
            _logged_at = _refused_at
            logger.error(
                "The database refuses writes (%s). See whether its disk is full or read-only. "
                "Nothing acknowledged is lost, and play goes on by itself once writes succeed.",
                sqlite_name or f"SQLSTATE {state}",
            )


def refuses_writes() -> bool:
    """Returns whether a write was refused lately. It tries one itself, since an idle server makes none."""
    global _probed_at
    if time.monotonic() - _probed_at > _PROBE_SECONDS:
        _probed_at = time.monotonic()
        try:
            with connection.cursor() as cursor:
                # Neither statement changes any data, but each needs a database that can be written.
                sqlite = connection.vendor == "sqlite"
                cursor.execute(
                    "PRAGMA user_version = 0" if sqlite else "DELETE FROM django_session WHERE false"
                )
        except DatabaseFault as fault:
            note_if_write_refused(fault)
            if _refused_at < _probed_at:
                raise
    return time.monotonic() - _refused_at < REMEMBERED_SECONDS

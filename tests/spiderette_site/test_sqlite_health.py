import sqlite3
from contextlib import closing
from unittest import mock

import pytest

from spiderette_site.sqlite_health import warn_of_wal_reset_bug
from tests.processes import spiderette

AFFECTED = ["3.35.0", "3.40.1", "3.44.5", "3.45.0", "3.50.6", "3.51.2"]
FIXED = ["3.44.6", "3.50.7", "3.51.3", "3.53.0"]


@pytest.mark.parametrize("vendor", ["sqlite", "postgresql"])
def test_only_a_site_on_an_sqlite_with_the_wal_reset_bug_is_warned(monkeypatch, caplog, vendor):
    monkeypatch.setattr("spiderette_site.sqlite_health.connection", mock.Mock(vendor=vendor))
    for version in AFFECTED + FIXED:
        monkeypatch.setattr(sqlite3, "sqlite_version", version)
        monkeypatch.setattr(sqlite3, "sqlite_version_info", tuple(map(int, version.split("."))))
        warn_of_wal_reset_bug()
    assert [message.split()[1] for message in caplog.messages] == (AFFECTED if vendor == "sqlite" else [])


def test_audit_finds_an_index_that_has_lost_a_write(new_site):
    assert spiderette("migrate", **new_site).returncode == 0
    file = new_site["SPIDERETTE_DATA_DIR"] / "spiderette.sqlite3"
    with closing(sqlite3.connect(file)) as database:
        database.executescript(
            """CREATE TABLE notes (a, b); CREATE INDEX by_a ON notes (a); INSERT INTO notes VALUES (1, 2);
            PRAGMA writable_schema = ON;
            UPDATE sqlite_schema SET sql = 'CREATE INDEX by_a ON notes (b)' WHERE name = 'by_a'"""
        )
    done = spiderette("audit", **new_site)
    assert (done.returncode, done.stdout) == (1, "Database file: row 1 missing from index by_a\n")

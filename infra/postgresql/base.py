"""Django's PostgreSQL backend, with limits on waiting and a pool that recovers at once from a restart."""

from typing import Any
from weakref import WeakSet

import psycopg
from django.db.backends.postgresql import base

LIMITS = {
    "lock_timeout": "5s",
    "idle_in_transaction_session_timeout": "15s",
    "statement_timeout": "60s",
    # With these, the server frees the locks and the slot of a client whose machine has vanished.
    "tcp_keepalives_idle": "10",
    "tcp_keepalives_interval": "5",
    "tcp_keepalives_count": "3",
    "tcp_user_timeout": "30s",
    # The default suits spinning disks. With it, naming a thousand members reads every player of the site.
    "random_page_cost": "1.1",
}
# A statement, because connection poolers refuse these as options of the connection.
_SET_LIMITS = """
    SELECT set_config(name, value, false)
    FROM unnest(%s::text[], %s::text[]) AS limits (name, value) JOIN pg_settings USING (name)
    WHERE source = 'default'
"""


def limit_waits() -> None:
    """Applies `LIMITS` in this process, except those that the operator has set in PostgreSQL.

    For the web server and the worker. A migration, backup, restore or audit takes as long as it needs.
    """
    DatabaseWrapper.limits_waits = True


class DatabaseWrapper(base.DatabaseWrapper):
    limits_waits = False
    _limited: "WeakSet[psycopg.Connection[Any]]" = WeakSet()

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if self.pool is None:
            return super().get_new_connection(conn_params)
        try:
            return self._checked(super().get_new_connection(conn_params))
        except _Broken:
            # The rest have probably died with it. The pool's own check would pause longer after each.
            self.pool.check()
            return self._checked(super().get_new_connection(conn_params))

    def _checked(self, connection: "psycopg.Connection[Any]") -> "psycopg.Connection[Any]":
        try:
            if self.limits_waits and connection not in self._limited:
                connection.autocommit = True
                connection.execute(_SET_LIMITS, [list(LIMITS), list(LIMITS.values())])
                self._limited.add(connection)
            else:
                self.pool.check_connection(connection)
        except psycopg.Error as error:
            self.pool.putconn(connection)
            raise _Broken(str(error)) from error
        return connection


class _Broken(psycopg.OperationalError):
    """A connection died while it lay in the pool."""

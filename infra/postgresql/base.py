"""Django's PostgreSQL backend, with limits on waiting and a pool that recovers at once from a restart."""

from typing import Any
from weakref import WeakKeyDictionary

import psycopg
from django.db import Error
from django.db.backends.postgresql import base

from infra.postgresql import waits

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
# The limits are set with statements, because connection poolers refuse them as connection options.
_FIND_UNSET = """
    SELECT pg_backend_pid(), array(SELECT name FROM pg_settings WHERE name = ANY(%s) AND source = 'default')
"""
_SET = "SELECT set_config(name, value, %s) FROM unnest(%s::text[], %s::text[]) AS limits (name, value)"


class DatabaseWrapper(base.DatabaseWrapper):
    _set_in_each_transaction: "WeakKeyDictionary[psycopg.Connection[Any], list[str]]" = WeakKeyDictionary()
    """For each connection, the limits to set again in every transaction, because a pooler shares it."""

    def set_autocommit(self, autocommit: bool, *args: Any, **kwargs: Any) -> None:
        super().set_autocommit(autocommit, *args, **kwargs)
        if not autocommit and (names := self._set_in_each_transaction.get(self.connection)):
            try:
                with self.wrap_database_errors:
                    _set_limits(self.connection, names, for_this_transaction=True)
            except Error:
                # `atomic` has not begun, and so would not clean up.
                self.close()
                raise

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
            if waits.are_limited and connection not in self._set_in_each_transaction:
                self._limit(connection)
            else:
                self.pool.check_connection(connection)
        except psycopg.Error as error:
            self.pool.putconn(connection)
            raise _Broken(str(error)) from error
        return connection

    def _limit(self, connection: "psycopg.Connection[Any]") -> None:
        """Sets the limits on a new connection, unless a pooler would pass them on to its other clients."""
        connection.autocommit = True
        ((server_process, unset),) = connection.execute(_FIND_UNSET, [list(LIMITS)])
        # A pooler greets its clients with a process id that it has made up.
        is_direct = server_process == connection.info.backend_pid
        if is_direct:
            _set_limits(connection, unset, for_this_transaction=False)
        self._set_in_each_transaction[connection] = [] if is_direct else unset


def _set_limits(
    connection: "psycopg.Connection[Any]", names: list[str], *, for_this_transaction: bool
) -> None:
    connection.execute(_SET, [for_this_transaction, names, [LIMITS[name] for name in names]])


class _Broken(psycopg.OperationalError):
    """A connection died while it lay in the pool."""

"""Turns on PostgreSQL's limits on waiting, without loading its driver on a site that uses SQLite."""

are_limited = False


def limit_waits() -> None:
    """Applies `base.LIMITS` in this process, except those that the operator has set in PostgreSQL.

    For the web server and the worker. A migration, backup, restore or audit takes as long as it needs.
    """
    global are_limited
    are_limited = True

"""Takes row locks in one order, `settings.LOCK_ORDER`, so that no two transactions deadlock."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, TypeAlias, TypeVar

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)
Rows: TypeAlias = QuerySet[Any]


def lock(*wanted: Rows, to_delete: Rows | None = None) -> None:
    """Locks all the rows that these queries find, until the transaction ends. Give them in any order.

    It starts again if a query has found more rows by then, so the caller holds all that match.
    `to_delete` names some of these rows, at which no other transaction may point a new row either.
    """
    if not connection.features.has_select_for_update:
        return  # A transaction on SQLite has the whole database to itself.
    ids = _ids_by_table(wanted)
    while True:
        with transaction.atomic():
            for table in sorted(ids, key=lambda table: list(settings.LOCK_ORDER).index(table._meta.label)):
                rows = table._base_manager.filter(pk__in=ids[table])
                in_order = rows.order_by(settings.LOCK_ORDER[table._meta.label], "pk")
                list(in_order.select_for_update(no_key=True).values_list("pk"))
            if to_delete is not None:
                list(to_delete.select_for_update().values_list("pk"))
            held, ids = ids, _ids_by_table(wanted)
            if all(ids[table] <= held[table] for table in ids):
                return
            # Rolling back to the savepoint frees the locks.
            transaction.set_rollback(True)


def lock_row(rows: QuerySet[M]) -> M | None:
    """Locks one row and reads it afresh. The caller holds no lock that comes later in the order."""
    return rows.select_for_update(no_key=True, of=["self"]).first()


def _ids_by_table(wanted: Iterable[Rows]) -> defaultdict[type[Model], set[object]]:
    ids: defaultdict[type[Model], set[object]] = defaultdict(set)
    for rows in wanted:
        ids[rows.model].update(rows.values_list("pk", flat=True))
    return ids

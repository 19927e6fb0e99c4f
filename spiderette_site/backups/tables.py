"""Reads and writes the rows of any model's table, exactly as stored and a few at a time."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, time, timedelta
from itertools import islice
from typing import Any

from django.db import connection, models
from django.db.migrations.loader import MigrationLoader
from django.db.models.functions import Cast
from django.utils.duration import duration_iso_string

_AT_A_TIME = 500
_SEQUENCE = "pg_get_serial_sequence(quote_ident(%s), %s)"


class BackupTable:
    def __init__(self, model: type[models.Model]) -> None:
        self.model = model
        self.name = model._meta.db_table
        fields = (field for field in model._meta.local_fields if field.concrete and not field.generated)
        self.fields = {str(field.column): field for field in fields}

    @property
    def all(self) -> models.QuerySet[Any]:
        return self.model._base_manager.order_by()

    def read(self) -> Iterator[tuple[object, ...]]:
        # JSON travels as text, in which `null` and NULL stay apart.
        columns = (
            Cast(field.attname, models.TextField()) if isinstance(field, models.JSONField) else field.attname
            for field in self.fields.values()
        )
        return self.all.values_list(*columns).iterator(_AT_A_TIME)

    def fill(self, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        """Inserts rows with plain SQL, because the ORM would stamp new times on them and send signals."""
        fields = [self.fields[column] for column in columns]
        values = (
            [_for_database(field, value) for field, value in zip(fields, row, strict=True)] for row in rows
        )
        quoted = connection.ops.quote_name
        target = f"{quoted(self.name)} ({', '.join(map(quoted, columns))})"
        with connection.cursor() as cursor, connection.wrap_database_errors:
            if connection.vendor == "postgresql":
                with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                    for row in values:
                        copy.write_row(row)
            else:
                insert = f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(columns))})"
                # Handed an iterator, Django would keep every row of it in memory.
                while some := list(islice(values, _AT_A_TIME)):
                    cursor.executemany(insert, some)

    def empty(self) -> None:
        with connection.cursor() as cursor:
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(self.name)}")

    def last_id(self) -> int | None:
        if (counter := self.model._meta.auto_field) is None:
            return None
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute(f"SELECT pg_sequence_last_value({_SEQUENCE})", [self.name, counter.column])
            else:
                cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [self.name])
            given = cursor.fetchone()[0] or 0
        return max(given, self.all.aggregate(last=models.Max("pk"))["last"] or 0) or None

    def set_last_id(self, last_id: int | None) -> None:
        if last_id is None or (counter := self.model._meta.auto_field) is None:
            return
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute(f"SELECT setval({_SEQUENCE}, %s)", [self.name, counter.column, last_id])
            else:
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [self.name])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [self.name, last_id])


def tables_after(migrations: Iterable[tuple[str, str]]) -> dict[str, BackupTable]:
    """Returns the tables that these migrations make, which may differ from those of today's models."""
    apps = MigrationLoader(None).project_state(list(migrations)).apps
    stored = (model for model in apps.get_models(include_auto_created=True) if model._meta.managed)
    return {model._meta.db_table: BackupTable(model) for model in stored if not model._meta.proxy}


def as_text(value: object) -> str:
    """Encodes a value that JSON has no type for. Django's own encoder would drop microseconds."""
    match value:
        case date() | time():
            return value.isoformat()
        case timedelta():
            return duration_iso_string(value)
        case bytes() | memoryview():
            return b64encode(value).decode()
    return str(value)


def _for_database(field: "models.Field[Any, Any]", value: object) -> Any:
    if not isinstance(value, str) or isinstance(field, models.JSONField | models.CharField):
        return value
    return field.get_db_prep_save(field.to_python(value), connection)

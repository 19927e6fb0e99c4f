"""Queries whose SQL is made once. The ORM takes several times longer to write a query than to run it."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime
from enum import Enum
from typing import Any, Generic, ParamSpec, TypeVar

import msgspec
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, ForeignObject, Func, IntegerField, Lookup, Model, QuerySet
from django.db.models.query import FlatValuesListIterable, ModelIterable, get_related_populators

P = ParamSpec("P")
T = TypeVar("T")

COUNT = Func(template="COUNT(*)", output_field=IntegerField())
"""`values_list(COUNT, flat=True)` is `count()`, as a queryset."""


class Prepared(Generic[P, T]):
    """Decorates a function that gives a queryset of models or of `values_list` rows. A call gives a list.

    The function runs once, with stand-ins for its arguments, so it may only hand them to filters. All
    that varies must be an argument, the time included. For a collection, filter with `__among`.
    """

    def __init__(self, build: Callable[P, Iterable[T]]) -> None:
        self._build: Callable[..., Any] = build
        self._plan: _Plan | None = None

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> list[T]:
        if self._plan is None:
            slots = [_Slot(index) for index in range(len(args))]
            plan, again = (_Plan(self._build(*slots)) for _ in range(2))
            if plan.params != again.params:
                raise TypeError(f"{self._build.__name__} reads the clock. Pass it the time.")
            self._plan = plan
        return self._plan.run(args)

    def first(self, *args: P.args, **kwargs: P.kwargs) -> T | None:
        """It adds no limit and no order."""
        return next(iter(self(*args, **kwargs)), None)


def save_each(rows: Sequence[Model], names: Sequence[str]) -> None:
    """As `bulk_update`, whose one statement grows dear with each row. In the caller's transaction."""
    if not rows:
        return
    connection, meta = connections[DEFAULT_DB_ALIAS], rows[0]._meta
    fields: list[Any] = [*map(meta.get_field, names), meta.pk]
    *changes, key = (f"{connection.ops.quote_name(field.column)} = %s" for field in fields)
    values = [
        [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields] for row in rows
    ]
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {meta.db_table} SET {', '.join(changes)} WHERE {key}", values)


class _Slot(Expression):
    def __init__(self, index: int) -> None:
        super().__init__(output_field=Field())
        self.index = index

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return "%s", [self]


class _Plan:
    def __init__(self, queryset: QuerySet[Any]) -> None:
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.params = compiler.as_sql()
        self.converters = compiler.get_converters([column for column, *_ in compiler.select]).items()
        shape: Any = queryset._iterable_class
        self.make: Callable[[list[Any]], Any] = tuple
        if shape is ModelIterable:
            self.make = _model_maker(compiler)
        elif shape is FlatValuesListIterable:
            self.make = lambda row: row[0]
        self.width = compiler.col_count

    def run(self, args: tuple[Any, ...]) -> list[Any]:
        connection = connections[DEFAULT_DB_ALIAS]
        params = [
            _adapted(args[each.index], connection) if type(each) is _Slot else each for each in self.params
        ]
        with connection.cursor() as cursor:
            cursor.execute(self.sql, params)
            rows = [list(row[: self.width]) for row in cursor.fetchall()]
        for place, (converters, column) in self.converters:
            for convert in converters:
                for row in rows:
                    if row[place] is not None:
                        row[place] = convert(row[place], column, connection)
        return list(map(self.make, rows))


def _model_maker(compiler: Any) -> Callable[[list[Any]], Any]:
    model, places = compiler.klass_info["model"], compiler.klass_info["select_fields"]
    own = slice(places[0], places[-1] + 1)
    names = [column.target.attname for column, *_ in compiler.select[own]]
    related = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)  # type: ignore[call-arg]
    annotations = compiler.annotation_col_map

    def make(row: list[Any]) -> Any:
        made = model.from_db(DEFAULT_DB_ALIAS, names, row[own])
        for populator in related:
            populator.populate(row, made)
        for name, place in annotations.items():
            setattr(made, name, row[place])
        return made

    return make


def _adapted(value: Any, connection: Any) -> Any:
    match value:
        case Enum():
            return value.value
        case str() | int() | None:
            return value
        case datetime():
            return connection.ops.adapt_datetimefield_value(value)
        case date():
            return connection.ops.adapt_datefield_value(value)
    return list(value) if connection.vendor == "postgresql" else msgspec.json.encode(list(value)).decode()


@Field.register_lookup
@ForeignObject.register_lookup
class _Among(Lookup[Any]):
    """Like `in`, for ids, with the same SQL for any number of them."""

    lookup_name = "among"

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        column, params = self.process_lhs(compiler, connection)
        test = "= ANY(%s)" if connection.vendor == "postgresql" else "IN (SELECT value FROM json_each(%s))"
        return f"{column} {test}", [*params, self.rhs]

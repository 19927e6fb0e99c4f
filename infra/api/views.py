"""What API views share: a public base class, validation, and their line in the OpenAPI description."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

import msgspec
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from infra.api.openapi import described
from infra.problems import Problem

F = TypeVar("F", bound=Callable[..., Any])


class PublicView(APIView):
    permission_classes = [AllowAny]


def operation(summary: str, answer: type | None, *, status: int = 200, **options: Any) -> Callable[[F], F]:
    """`answer` is a msgspec class or a serializer. `options` are those of `extend_schema`."""
    schema = described(answer) if answer and issubclass(answer, msgspec.Struct) else answer
    return extend_schema(summary=summary, responses={status: schema}, **{"request": None} | options)


def validated(shape: type[Serializer[Any]], data: object, *, partial: bool = False) -> dict[str, Any]:
    """A body or a query string, or a `Problem` that names each field at fault."""
    serializer = shape(data=data, partial=partial)
    if not serializer.is_valid():
        raise Problem("malformed", " ".join(_sentences(serializer.errors)))
    return dict(serializer.validated_data)


def _sentences(errors: object, field: str = "") -> Iterator[str]:
    if isinstance(errors, Mapping):
        for name, faults in errors.items():
            yield from _sentences(faults, f"{field}[{name}]" if field else name)
    elif isinstance(errors, list):
        for fault in errors:
            yield from _sentences(fault, field)
    else:
        yield str(errors) if field == "non_field_errors" else f"{field}: {errors}"

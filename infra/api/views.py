"""What API views share: a public base class, validation, and their line in the OpenAPI description."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

import msgspec
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from infra.api.openapi import schema_ref
from infra.problems import Problem

F = TypeVar("F", bound=Callable[..., Any])

_FORM_LABELS = {
    "break_seconds": gettext_lazy("Seconds between rounds"),
    "closes_at": gettext_lazy("Closing time"),
    "code": gettext_lazy("Code"),
    "display_name": gettext_lazy("Display name"),
    "name": gettext_lazy("Name"),
    "round_seconds": gettext_lazy("Seconds for a round"),
    "starts_at": gettext_lazy("Starting time"),
}
"""What people call the fields that they can type into on a page."""
_SELF_EXPLANATORY = {"mode", "modes", "position", "time_zone"}
"""The fields whose messages say what they are about."""


class PublicView(APIView):
    permission_classes = [AllowAny]


def operation(summary: str, answer: type | None, *, status: int = 200, **options: Any) -> Callable[[F], F]:
    """Describes a view's method for OpenAPI. `answer` is a msgspec class, a serializer or None."""
    schema = schema_ref(answer) if answer and issubclass(answer, msgspec.Struct) else answer
    return extend_schema(summary=summary, responses={status: schema}, **{"request": None} | options)


def validated(shape: type[Serializer[Any]], data: object, *, partial: bool = False) -> dict[str, Any]:
    """Returns a body's or a query's validated data, or raises a `Problem` that names each bad field."""
    serializer = shape(data=data, partial=partial)
    if not serializer.is_valid():
        faults = list(_faults(serializer.errors))
        problem = Problem(
            "malformed", " ".join(f"{field}: {text}" if field else text for field, text in faults)
        )
        problem.for_pages = " ".join(_for_pages(field, text) for field, text in faults)
        problem.field = faults[0][0].partition("[")[0]
        raise problem
    return dict(serializer.validated_data)


def _for_pages(field: str, text: str) -> str:
    """Adds the field's label to a message, since most validators speak only of "this field"."""
    name = field.partition("[")[0]
    if not name or name in _SELF_EXPLANATORY:
        return text
    if name in _FORM_LABELS:
        return _("%(label)s: %(message)s") % {"label": _FORM_LABELS[name], "message": text}
    return _("The value of “%(name)s” cannot be used. %(message)s") % {"name": name, "message": text}


def _faults(errors: object, field: str = "") -> Iterator[tuple[str, str]]:
    """Yields each message with the path of its field, which is empty for a fault of the whole request."""
    if isinstance(errors, Mapping):
        for name, faults in errors.items():
            yield from _faults(faults, f"{field}[{name}]" if field else name)
    elif isinstance(errors, list):
        for fault in errors:
            yield from _faults(fault, field)
    else:
        yield "" if field == "non_field_errors" else field, str(errors)

"""Lets one msgspec class be a socket message, an API answer and its OpenAPI description."""

from typing import Any

import msgspec

_COMPONENT = "#/components/schemas/{name}"
_described: list[type[msgspec.Struct]] = []


def described(shape: type[msgspec.Struct]) -> dict[str, Any]:
    """For `extend_schema(responses={200: described(Shape)})`."""
    _described.append(shape)
    return {"$ref": _COMPONENT.format(name=shape.__name__)}


def add_described_shapes(result: dict[str, Any], **context: Any) -> dict[str, Any]:
    """A drf-spectacular postprocessing hook."""
    _, components = msgspec.json.schema_components(_described, ref_template=_COMPONENT)
    result.setdefault("components", {}).setdefault("schemas", {}).update(components)
    return result

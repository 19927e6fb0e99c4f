"""What the OpenAPI description says of every route, so that views need not repeat it."""

import re
from typing import Any

import msgspec
from drf_spectacular import openapi

_COMPONENT = "#/components/schemas/{name}"
_described: list[type[msgspec.Struct]] = []


def described(shape: type[msgspec.Struct]) -> dict[str, Any]:
    """A reference to a msgspec class, so that one class is a socket message, an answer and its schema."""
    _described.append(shape)
    return {"$ref": _COMPONENT.format(name=shape.__name__)}


def add_described_shapes(result: dict[str, Any], **context: Any) -> dict[str, Any]:
    """A drf-spectacular postprocessing hook."""
    _, components = msgspec.json.schema_components(_described, ref_template=_COMPONENT)
    result.setdefault("components", {}).setdefault("schemas", {}).update(components)
    return result


class Error(msgspec.Struct):
    """`code` is for programs, and `message` is a sentence for people."""

    code: str
    message: str


class AutoSchema(openapi.AutoSchema):
    def get_operation_id(self) -> str:
        """The stock ids drop a path's variables, so `races/` and `races/ID/` would share one."""
        route = self.path.removeprefix("/api/v1/").replace("{", "by-")
        return self.method.lower() + "".join(map(str.title, re.findall(r"[a-z0-9]+", route)))

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation is not None:
            responses = operation["responses"]
            for response in responses.values():
                response["description"] = response.get("description") or "Done."
            responses["4XX"] = _error("Refused. `rate_limited` says in `Retry-After` when to try again.")
            responses["503"] = _error("No deal is ready, or the database is away. See `Retry-After`.")
        return operation

    def get_request_serializer(self) -> Any:
        """Asked only where `extend_schema` names no request."""
        return None if self.view.request.method == "DELETE" else super().get_request_serializer()

    def _get_request_body(self, direction: str = "request") -> Any:
        # OpenAPI 3.1 lets DELETE have a body, which the library does not know.
        method, self.method = self.method, "POST" if self.method == "DELETE" else self.method
        try:
            return super()._get_request_body(direction)  # type: ignore[no-untyped-call]
        finally:
            self.method = method


def _error(description: str) -> dict[str, Any]:
    return {"description": description, "content": {"application/json": {"schema": described(Error)}}}

"""The API's JSON parser and renderer."""

import json
from collections.abc import Iterable, Mapping
from typing import IO, Any

import msgspec
from django.conf import settings
from django.utils.translation import gettext as _
from rest_framework.exceptions import ParseError
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer, JSONRenderer
from rest_framework.request import Request
from rest_framework.utils.encoders import JSONEncoder

from infra.problems import Problem

DEEPEST_NESTING = 8


class ShallowJSONParser(BaseParser):
    """Parses a JSON object, and refuses one that is too large or too deeply nested."""

    media_type = "application/json"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        body = stream.read(limit + 1)
        if len(body) > limit:
            raise Problem(
                "too_large",
                _("A request's body may be up to %(limit)s kB.") % {"limit": limit // 1024},
                status=413,
            )
        try:
            data = json.loads(body)
            _check_depth(data, DEEPEST_NESTING)
        except RecursionError:
            raise ParseError(
                _("The body is nested more than %(limit)s levels deep.") % {"limit": DEEPEST_NESTING}
            ) from None
        except ValueError as error:
            raise ParseError(_("The body is not JSON: %(error)s") % {"error": error}) from None
        if not isinstance(data, dict):
            raise ParseError(_("The body must be a JSON object."))
        return data


def _check_depth(data: object, allowed: int) -> None:
    if isinstance(data, dict | list):
        if not allowed:
            raise RecursionError
        for item in data.values() if isinstance(data, dict) else data:
            _check_depth(item, allowed - 1)


class _StructEncoder(JSONEncoder):
    def default(self, obj: Any) -> Any:
        return msgspec.to_builtins(obj) if isinstance(obj, msgspec.Struct) else super().default(obj)


class StructRenderer(JSONRenderer):
    """Renders JSON, including msgspec structs, so that the API and the sockets can send the same classes."""

    encoder_class = _StructEncoder
    ensure_ascii = True  # A message may repeat a lone surrogate from the request.


class AlwaysJSON(BaseContentNegotiation):
    """Ignores `Accept` and `Content-Type` and uses JSON, so that `curl -d` works without headers."""

    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser:
        return next(iter(parsers))

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type

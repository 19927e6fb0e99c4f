"""Serves the OpenAPI description, and describes token and cookie authentication in it."""

import threading
from functools import cache
from typing import Any

from django.conf import settings
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from infra.api.views import PublicView


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "accounts.credentials.authentication.BearerAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "For programs."}


class CookieScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "accounts.credentials.authentication.CookieAuthentication"
    name = "cookie"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {
            "type": "apiKey",
            "in": "cookie",
            "name": settings.SESSION_COOKIE_NAME,
            "description": "For browsers. A write also needs the `csrftoken` cookie in `X-CSRFToken`.",
        }


_generating = threading.Lock()
"""Allows one run of the generator at a time, because it keeps its state on the views."""


@cache
def description() -> Any:
    """Describes the API. It is made once, since it walks every view and anyone may ask for it."""
    with _generating:
        return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]


class Schema(PublicView):
    authentication_classes = []

    @extend_schema(exclude=True)
    def get(self, request: Request) -> Response:
        return Response(description())

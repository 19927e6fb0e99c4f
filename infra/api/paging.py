"""Pagination: by cursor for long lists, and by number for standings."""

from datetime import UTC, datetime
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.pagination import Cursor, CursorPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from infra.addresses import absolute_url
from infra.api.views import validated
from infra.pages import PAGE_SIZE
from infra.problems import bad_field


class PageSerializer(serializers.Serializer[None]):
    page = serializers.IntegerField(min_value=1, max_value=10**9, default=1)


def page_number(request: HttpRequest | Request) -> int:
    return int(validated(PageSerializer, request.GET)["page"])


def next_page_url(request: Request, count: int) -> str | None:
    """Returns the address of the next page in a list of `count` rows, or None on the last page."""
    number, url = page_number(request), absolute_url(request.get_full_path(), request)
    return replace_query_param(url, "page", number + 1) if number * PAGE_SIZE < count else None


class NewestFirst(CursorPagination):
    """Pages by cursor, so that every page costs the same. It answers `{"results", "next"}`."""

    # Without the id, PostgreSQL orders rows of one instant differently on each page.
    ordering = ("-created_at", "-pk")
    page_size = 20

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any] | None:
        page: list[Any] | None = super().paginate_queryset(queryset, request, view)
        self.base_url = absolute_url(request.get_full_path(), request)
        return page

    def decode_cursor(self, request: Request) -> Cursor | None:
        # A position that is no date would otherwise fail only inside the query.
        try:
            cursor = super().decode_cursor(request)
            if cursor and cursor.position is not None:
                datetime.fromisoformat(str(cursor.position)).astimezone(UTC)
        except (NotFound, ValueError, OverflowError):
            raise bad_field("cursor", _("That is not a cursor of this list.")) from None
        return cursor

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "next": self.get_next_link()})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        return {
            "type": "object",
            "required": ["results", "next"],
            "properties": {"results": schema, "next": {"type": ["string", "null"], "format": "uri"}},
        }

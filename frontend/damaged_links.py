"""Redirects a link that a mail or chat program has damaged, by adding to it or by escaping its `#`."""

import re
from urllib.parse import quote

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import is_valid_path, reverse
from django.utils.deprecation import MiddlewareMixin

_STRAY_ENDING = re.compile(r"(?!\.[a-z])[^A-Za-z0-9/_-][^/]*$|[-_]+$")
"""Matches a full stop, bracket or word from the sentence around a link, but not a file's extension."""


class DamagedLinks(MiddlewareMixin):
    """Mends an address that matches no route. It is listed before `ClosedSite`, which would refuse it."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_unknown = response.status_code in (403, 404) and not is_valid_path(request.path)
        if is_unknown and request.method == "GET" and (address := _mended(request.path)):
            return redirect(address)
        return response


def _mended(path: str) -> str | None:
    page, _, code = path.partition("#")
    if code and f"{page.rstrip('/')}/" == reverse("enter"):
        return f"{reverse('enter')}#{quote(code)}"
    # The ending follows the last slash or, in a link that has lost that, the last word of the path.
    folder, _, last = path.rpartition("/")
    kept = _STRAY_ENDING.sub("", last)
    mended = f"{folder}/{kept}/" if kept else f"{folder}/"
    return quote(mended) if kept != last and not path.startswith("/api/") and is_valid_path(mended) else None

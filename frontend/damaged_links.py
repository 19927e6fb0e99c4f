"""Leads a link to its page although a mail or chat program has added to it, or escaped its `#`."""

import re
from urllib.parse import quote

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import is_valid_path, reverse
from django.utils.deprecation import MiddlewareMixin

_STRAY_ENDING = re.compile(r"(?!\.[a-z])[^A-Za-z0-9/_-][^/]*$|[-_]+$")
"""The full stop, bracket or next word of the sentence that held the link. A file's extension is not one."""


class DamagedLinks(MiddlewareMixin):
    """Acts only on an address that matches no route. It comes before `ClosedSite`, which would refuse it."""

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

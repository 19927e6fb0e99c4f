"""Builds the link and the QR code with which a page is shared with people in the same room."""

from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlsplit

import segno
from django.http import HttpRequest

from infra.addresses import absolute_url

_THIS_COMPUTER = ("127.0.0.1", "localhost", "::1")


class Share(NamedTuple):
    link: str
    qr: str
    only_here: bool


def share_of(path: str, request: HttpRequest) -> Share:
    link = absolute_url(path, request)
    return Share(link, _shared_qr_code(link), is_only_here(link))


def qr_code(link: str) -> str:
    """Returns a QR code as a data URI, for an image's `src`."""
    return segno.make(link).svg_data_uri(light="#fff", border=3)


_shared_qr_code = lru_cache(maxsize=64)(qr_code)
"""Cached, because drawing one takes longer than the rest of a page that many players open at once."""


def is_only_here(link: str) -> bool:
    """Returns whether the link works only on the server's own computer."""
    return urlsplit(link).hostname in _THIS_COMPUTER

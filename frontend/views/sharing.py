"""A page's address, ready to hand to others."""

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
    """Whether the link works on the host's own computer alone."""


def share_of(path: str, request: HttpRequest) -> Share:
    link = absolute_url(path, request)
    qr = segno.make(link).svg_data_uri(light="#fff", border=3)
    return Share(link, qr, urlsplit(link).hostname in _THIS_COMPUTER)

"""What a page needs to hand a link to people in the same room."""

from urllib.parse import urlsplit

import segno

_THIS_COMPUTER = ("127.0.0.1", "localhost", "::1")


def qr_code(link: str) -> str:
    """For an image's `src`."""
    return segno.make(link).svg_data_uri(light="#fff", border=3)


def is_only_here(link: str) -> bool:
    """Whether it would lead nowhere from another device."""
    return urlsplit(link).hostname in _THIS_COMPUTER

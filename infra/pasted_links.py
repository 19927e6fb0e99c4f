"""Finds the site's links and codes in text that has been through a mail or chat program."""

import re
import unicodedata
from html import unescape
from urllib.parse import unquote

LONGEST_TEXT = 2000
"""Room for a link that a mail filter has wrapped in its own."""

_SHARED_PATH = re.compile(
    r"/(?:clubs/join/[A-Za-z0-9-]+|(?:races/challenges|races|tournaments)/[A-Za-z0-9]+)"
)


def unwrapped(text: str) -> str:
    """Undoes the escaping of a link that was put inside another, and the look-alikes of plain characters."""
    plain = unicodedata.normalize("NFKC", unquote(unquote(unescape(text))))
    visible = (each for each in plain if unicodedata.category(each) != "Cf")
    return "".join("-" if unicodedata.category(each) == "Pd" else each for each in visible)


def shared_path_in(text: str) -> str | None:
    """Returns the path of the room, challenge, tournament or club invitation that the text links to."""
    found = _SHARED_PATH.search(unwrapped(text))
    return f"{found[0]}/" if found else None

"""Reads positions as people save them: JSON, one document a line or indented, or typed deals."""

import json
import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from games.deals import typed
from games.engine import BadNotation, Position, position_from_json
from games.engine.refusals import quoted

_JSON = '{"mode": "spiderette-4", "columns": [{"down": [], "up": ["9D"]}, …], "stock": ["6H", …]}'

_SPACE = re.compile(r"[\s\ufeff]*")
# A typed column may start with a bracket too, but a card follows it. JSON under a title is refused as JSON.
_LOOKS_LIKE_JSON = re.compile(r'\{|\A[\s\[]*"|\A\s*\[\s*(\[|]\s*\Z)')
_CODE_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
# Text that was copied from a page or a chat is indented with no-break spaces, and broken with invisible ones.
_PLAIN_SPACES = str.maketrans("\xa0\u202f\u3000", "   ", "\u200b\u2060")


def _example() -> str:
    return _("JSON is like %(json)s.") % {"json": _JSON}


def decode_text(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise typed.error_on_line(line, _("This is not UTF-8 text. Save the file as UTF-8.")) from None


def documents(text: str) -> Iterator[tuple[int, object]]:
    """Yields each JSON value or typed deal with its line number. A top-level list yields its items."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").removeprefix("\ufeff")
    text = _CODE_FENCE.sub("", text.translate(_PLAIN_SPACES))
    return _json_values(text) if _LOOKS_LIKE_JSON.search(text) else typed.typed_deals(text)


def _json_values(text: str) -> Iterator[tuple[int, object]]:
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats)
    line, counted, end = 1, 0, 0
    while (space := _SPACE.match(text, end)) and (start := space.end()) < len(text):
        line += text.count("\n", counted, start)
        counted = start
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise typed.error_on_line(
                line, _("This is not JSON (%(error)s).") % {"error": error}, typed.example(), _example()
            ) from None
        except BadNotation as error:
            raise typed.error_on_line(line, error, _example()) from None
        except (RecursionError, ValueError):
            raise typed.error_on_line(
                line, _("This JSON is nested too deeply or holds too long a number."), _example()
            ) from None
        for item in value if isinstance(value, list) and value else [value]:
            yield line, item


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Builds a JSON object, but refuses a key with two values, of which `json` would keep the last."""
    found: dict[str, object] = {}
    for key, value in pairs:
        if found.setdefault(key, value) != value:
            raise BadNotation(_("The key %(text)s comes twice.") % {"text": quoted(key)})
    return found


def position_in(document: object) -> Position:
    """Reads the position that a document is, or that it holds under "position"."""
    if isinstance(document, dict):
        document = document.get("position", document)
    try:
        return position_from_json(document)
    except BadNotation as error:
        raise BadNotation(f"{error} {_example()}") from None


def position_in_text(text: str) -> Position:
    """Reads the position in text that a player pasted, which must hold exactly one."""
    found = [document for _, document in documents(text)]
    if len(found) != 1:
        raise BadNotation(
            _("Give one position; this text holds %(count)s.") % {"count": len(found)} + " " + typed.example()
        )
    return position_in(found[0])

"""Cleans the names that people give to things, such as a tournament or a club: any script, on one line."""

import unicodedata

from django.conf import settings
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from infra.problems import Problem

_MOST_MARKS = 4
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"
"""The format characters that are kept, because Persian, the Indic scripts and emoji need them."""
_BLANKS = ("FILLER", "BRAILLE PATTERN BLANK")
"""Parts of the names of characters that Unicode calls letters or symbols, though they draw nothing."""


def clean_title(text: str, longest: int) -> str:
    """Returns the title as it is to be stored, or raises a `Problem` about its characters or its wording."""
    title = tidy_title(text, longest)
    check_wording(title)
    return title


def check_wording(name: str) -> None:
    """Runs `settings.NAME_CHECKS`, such as blocked words. Call it for every name that other people see."""
    for check in settings.NAME_CHECKS:
        import_string(check)(name)


def tidy_title(text: str, longest: int) -> str:
    """Normalises a title, and checks its length and its characters. It does not check the wording."""
    # Format characters come unseen with pasted text, and some would turn the rest of a line around.
    kept = (each for each in text if unicodedata.category(each) != "Cf" or each in _JOINERS)
    title = " ".join(unicodedata.normalize("NFC", "".join(kept)).split())
    if len(title) > longest:
        raise Problem(
            "bad_name",
            _("A name has at most %(longest)s characters, and this has %(count)s.")
            % {"longest": longest, "count": len(title)},
        )
    marks = 0
    for character in title:
        category, described = unicodedata.category(character), unicodedata.name(character, "")
        if category in ("Cc", "Cs") or any(word in described for word in _BLANKS):
            raise Problem(
                "bad_name",
                _("A name cannot hold the character U+%(value)s.") % {"value": format(ord(character), "04X")},
            )
        marks = marks + 1 if category[0] == "M" else 0
        if marks > _MOST_MARKS:
            raise Problem("bad_name", _("That name has an accent that is not on a letter."))
    if not any(unicodedata.category(character)[0] in "LNS" for character in title):
        raise Problem("bad_name", _("A name needs at least one letter, digit or symbol."))
    return title

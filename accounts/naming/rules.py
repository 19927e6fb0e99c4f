"""Checks a player's handle and display name against the naming rules."""

import unicodedata
from functools import cache
from itertools import combinations

from confusable_homoglyphs import categories
from django.conf import settings
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.confusables import skeleton
from infra.ids import new_code
from infra.problems import Problem
from infra.titles import check_wording, clean_title

SHORTEST, LONGEST = 2, 30
LONGEST_DISPLAY_NAME = 40
SEPARATORS = "-_."
RULE = format_lazy(
    gettext_lazy("{shortest} to {longest} letters or digits in any script, with - _ or . between them."),
    shortest=SHORTEST,
    longest=LONGEST,
)
DISPLAY_RULE = format_lazy(
    gettext_lazy("Shown in rooms, clubs and tournaments. Up to {longest} characters, in any script."),
    longest=LONGEST_DISPLAY_NAME,
)

_STAFF = (
    "admin",
    "administrator",
    "mod",
    "moderator",
    "official",
    "operator",
    "spiderette",
    "staff",
    "system",
)
_RESERVED_FIRST = ("bot", "deleted", "ghost", "guest")
_RESERVED_LAST = ("bot",)
_RESERVED_ANYWHERE = ("bot", "ghost")
"""Refused in any part of a display name, which is long enough for `Ada's ghost`."""
_RESERVED_WHOLE = ("anonymous", "me", "you")
"""Refused as a whole name, because pages use these words for the viewer and for nobody in particular."""

_LOOK_ALIKE_SCRIPTS = {"LATIN", "CYRILLIC", "GREEK", "ARMENIAN", "CHEROKEE", "COPTIC", "LISU"}
_MOST_MARKS = 3
_INVISIBLE = ("FILLER", "VARIATION SELECTOR", "GRAPHEME JOINER", "VOWEL INHERENT")
"""Parts of the names of characters that Unicode calls letters or marks, though they draw nothing."""


def generated_handle(label: str) -> str:
    """Returns a random handle such as `Guest-7K2M9QXA`, which nobody can choose."""
    return f"{label}-{new_code(8)}"


def check_handle(name: str, *, staff: bool = False) -> None:
    """Raises a `Problem` if a handle, in NFKC form, breaks the rules. It does not check that it is free."""
    if not SHORTEST <= len(name) <= LONGEST:
        raise Problem(
            "bad_name",
            _("A name has %(shortest)s to %(longest)s characters.")
            % {"shortest": SHORTEST, "longest": LONGEST},
        )
    _check_characters(name)
    if len({categories.alias(each) for each in name} & _LOOK_ALIKE_SCRIPTS) > 1:
        raise Problem("bad_name", _("A name cannot mix alphabets that share letters, like Latin and Greek."))
    if word := _reserved_word(name, () if staff else _STAFF):
        raise _posing_as(word)
    check_wording(name)


def clean_display_name(text: str, *, staff: bool = False) -> str:
    """Returns a display name as it is to be stored. An empty one means that the handle is shown."""
    if not text.strip():
        return ""
    name = clean_title(text, LONGEST_DISPLAY_NAME)
    plain = unicodedata.normalize("NFKC", name)
    reserved = _RESERVED_ANYWHERE if staff else _RESERVED_ANYWHERE + _STAFF
    if word := _reserved_word(plain, ()) or _word_among(plain, reserved):
        raise _posing_as(word)
    if not staff and _outline(plain) and _outline(plain) == _outline(settings.SITE_NAME):
        raise _posing_as(settings.SITE_NAME)
    return name


def clean_supplied_name(text: str) -> str:
    """Tidies a name that somebody else gives a player. It is a real name, so it may be "Anna Bot"."""
    return clean_title(text, LONGEST_DISPLAY_NAME) if text.strip() else ""


def _posing_as(word: str) -> Problem:
    return Problem(
        "bad_name",
        _("That name could pass for “%(word)s”, which the site uses. Pick another.") % {"word": word},
    )


def _word_among(name: str, words: tuple[str, ...]) -> str | None:
    """Finds one of the words anywhere in a name: in `The Admin Team` and `A d m i n`, but not `Modesty`."""
    parts = (name[start:end] for start, end in combinations([0, *word_starts(name), len(name)], 2))
    return next(filter(None, (_by_outline(words).get(_outline(part)) for part in parts)), None)


def _check_characters(name: str) -> None:
    marks = 0
    for before, character in zip("-" + name, name, strict=False):
        category = unicodedata.category(character)
        marks = marks + 1 if category in ("Mn", "Mc") else 0
        described = unicodedata.name(character, "")
        known = character in SEPARATORS or category[0] == "L" or category == "Nd" or marks
        if not known or any(word in described for word in _INVISIBLE):
            what = described.lower() or f"U+{ord(character):04X}"
            raise Problem(
                "bad_name",
                _("A name cannot hold that character (%(what)s). Use %(rule)s")
                % {"what": what, "rule": RULE},
            )
        if marks > _MOST_MARKS or (marks and before in SEPARATORS):
            raise Problem("bad_name", _("That name has an accent that is not on a letter."))
    if name[0] in SEPARATORS or name[-1] == ".":
        raise Problem("bad_name", _("A name starts with a letter or digit, and cannot end with a dot."))


def _reserved_word(name: str, titles: tuple[str, ...]) -> str | None:
    """Finds a reserved word at either end of a name: in `Bot-Ada` and `AdaBot`, but not `Talbot`."""
    cuts = word_starts(name)
    candidates = [
        (name, _RESERVED_WHOLE + _RESERVED_FIRST + titles),
        *((name[:at], _RESERVED_FIRST + titles) for at in cuts),
        *((name[at:], _RESERVED_LAST + titles) for at in cuts),
    ]
    for part, words in candidates:
        if word := _by_outline(words).get(_outline(part)):
            return word
    return None


def word_starts(name: str) -> list[int]:
    return [at for at in range(1, len(name)) if _starts_word(name[at - 1], name[at])]


def _starts_word(before: str, here: str) -> bool:
    return not (before.isalpha() and here.isalpha()) or (before.islower() and here.isupper())


def _outline(text: str) -> str:
    return "".join(filter(str.isalnum, skeleton(text)))


@cache
def _by_outline(words: tuple[str, ...]) -> dict[str, str]:
    return {_outline(spelling): word for word in words for spelling in (word, word.upper())}

"""Finds listed words in a name, through look-alike spellings, and leaves innocent names alone."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import combinations

from accounts.confusables import caseless, skeleton
from accounts.naming.rules import word_starts

# `skeleton` reads 0 and 1 by itself, and writes `l` for all that resembles `I`.
_STAND_INS = str.maketrans("345789@$!€", "eastbgasle")
_TOKEN = re.compile(r"(?:[^\W_]|[@$!|€])+")
_STRETCHED = re.compile(r"(.)\1{2,}")
_INITIAL = re.compile(r"[^\W\d_]{2}[\s.,_-]+[^\W\d_]$")


class WordList:
    def __init__(self, words: Iterable[str], anywhere: Collection[str], allowed: Iterable[str]) -> None:
        self._whole = _any_of([*words, *anywhere])
        self._inside = _any_of(anywhere)
        self._allowed = set(map(caseless, allowed))

    def find(self, name: str) -> str | None:
        """Returns the part of the name that spells a blocked word, if any does."""
        for piece in map(_bare, self._without_allowed(unicodedata.normalize("NFKC", name))):
            for token in _TOKEN.findall(piece):
                if any(map(self._inside.search, _readings(token))):
                    return str(token)
            for start, end in _spans(piece):
                part = piece[start:end]
                # `Ana L` is a name with an initial, not a word with a space put into it.
                if not _INITIAL.search(part) and any(map(self._whole.fullmatch, _readings(part))):
                    return part.strip()
        return None

    def _without_allowed(self, name: str) -> list[str]:
        for start, end in _spans(name) if self._allowed else ():
            if caseless(name[start:end]) in self._allowed:
                return self._without_allowed(name[:start]) + self._without_allowed(name[end:])
        return [name]


def can_match(word: str) -> bool:
    return any(_readings(_bare(word)))


def _spans(name: str) -> Iterator[tuple[int, int]]:
    """Yields the start and end of each word, and of each run of words, as in `f.o.o`."""
    for start, end in combinations([0, *word_starts(name), len(name)], 2):
        if start < end and _letter(name[start]) and _letter(name[end - 1]):
            yield start, end


def _bare(text: str) -> str:
    """Removes accents and invisible joiners. Marks that are vowels, as in Indic scripts, stay."""
    parts = unicodedata.normalize("NFD", text)
    kept = (each for each in parts if not unicodedata.combining(each) and unicodedata.category(each) != "Cf")
    return unicodedata.normalize("NFC", "".join(kept))


def _readings(part: str) -> set[str]:
    """Returns the ways to read a text: as it is, and with `fooo` as `fo` or `foo`. A number has none."""
    if not any(map(str.isalpha, part)):
        return set()
    spelt = "".join(map(_letter, part))
    return {spelt, _STRETCHED.sub(r"\1", spelt), _STRETCHED.sub(r"\1\1", spelt)}


@lru_cache(maxsize=4096)
def _letter(character: str) -> str:
    """Returns the letter that a character looks like. A small `i` stays, as its dot tells it from `l`."""
    if character == "i":
        return character
    read = skeleton(character.translate(_STAND_INS))
    return "".join(
        each for each in read if unicodedata.category(each)[0] in "LNM" and not unicodedata.combining(each)
    )


def _any_of(words: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(map(_spellings, words)) or "(?!)")


def _spellings(word: str) -> str:
    """Returns a pattern for a word that accepts the look-alikes of each letter, small or capital."""
    choices = ({_letter(each), "".join(map(_letter, each.upper()))} for each in _bare(word))
    return "".join(f"(?:{'|'.join(map(re.escape, sorted(choice)))})" for choice in choices)

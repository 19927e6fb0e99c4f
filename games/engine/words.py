"""Lets a site translate the engine's sentences. By itself, the engine speaks English."""

from collections.abc import Callable

_translate: Callable[[str], str] = str


def translate_with(translate: Callable[[str], str]) -> None:
    global _translate
    _translate = translate


def gettext(text: str) -> str:
    return _translate(text)

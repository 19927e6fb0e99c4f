"""The engine's errors: refused actions and bad notation."""

import reprlib
from enum import StrEnum


class RefusalCode(StrEnum):
    GAME_OVER = "game_over"
    MALFORMED = "malformed"
    NOT_A_RUN = "not_a_run"
    WRONG_RANK = "wrong_rank"
    STOCK_EMPTY = "stock_empty"
    COLUMN_EMPTY = "column_empty"
    NOTHING_TO_UNDO = "nothing_to_undo"
    HINTS_OFF = "hints_off"
    CLEAN_PLAY = "clean_play"


class Refusal(Exception):
    """An action that cannot be played, with a sentence that the player can act on."""

    def __init__(self, code: RefusalCode, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


class BadNotation(ValueError):
    """A card, mode or position that cannot be read, or that no game could hold."""


def quoted(value: object) -> str:
    """Returns someone's input, cut short enough to repeat in a message."""
    text = reprlib.repr(value)  # Unlike repr(), it survives any depth of nesting.
    return text if len(text) <= 40 else text[:37] + "..."

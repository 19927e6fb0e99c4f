"""Moves and commands, and their parser. `str()` of an action is its notation."""

import re
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from games.engine.cards import normalized
from games.engine.refusals import Refusal, RefusalCode, quoted
from games.engine.words import gettext as _


class Move(NamedTuple):
    """`size` cards from one column to another. Columns count from 0 here and from 1 in notation."""

    source: int
    target: int
    size: int = 1

    def __str__(self) -> str:
        columns = f"{self.source + 1}-{self.target + 1}"
        return columns if self.size == 1 else f"{columns}x{self.size}"


class Command(StrEnum):
    DEAL = "deal"
    UNDO = "undo"
    RESTART = "restart"
    HINT = "hint"
    RESIGN = "resign"


Action: TypeAlias = Move | Command

_COMMANDS = {command.value: command for command in Command}
_MOVE = re.compile(r"([0-9]{1,9})[-–]([0-9]{1,9})(?:[x×]([0-9]{1,9}))?")


def parse_action(value: object) -> Action:
    """Reads an action. It does not check that the columns exist, which the position does."""
    if isinstance(value, str):
        text = normalized(value).lower()
        if found := _MOVE.fullmatch(text):
            return Move(int(found[1]) - 1, int(found[2]) - 1, int(found[3] or 1))
        if text in _COMMANDS:
            return _COMMANDS[text]
    raise Refusal(
        RefusalCode.MALFORMED,
        _("%(text)s is not an action. Write a move like 3-5 or 3-5x2, or one of %(value)s.")
        % {"text": quoted(value), "value": ", ".join(Command)},
    )

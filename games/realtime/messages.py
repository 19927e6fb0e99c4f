"""The game socket's frames."""

import msgspec

from games.schemas import SeenGame, SeenTable
from infra.realtime.sockets import Message


class Act(Message):
    seq: int
    action: str


class GameState(SeenGame, tag_field="type", tag="state"):
    hint: str | msgspec.UnsetType | None = msgspec.UNSET
    """After `hint`: the action to try, or null when nothing helps."""
    trail: list[SeenTable] | msgspec.UnsetType = msgspec.UNSET
    """On connecting and after `out_of_step`: the tables that undo leads back to, nearest first."""

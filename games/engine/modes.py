"""The six modes. A mode is a record; the rules are the same for all."""

from dataclasses import dataclass
from functools import cached_property

from games.engine.cards import RANKS, SUITS, Card, normalized
from games.engine.refusals import BadNotation, quoted


@dataclass(frozen=True, eq=False)
class Mode:
    game: str
    suits: str
    heights: tuple[int, ...]
    """How many cards a fresh deal puts in each column."""
    runs_to_win: int

    @cached_property
    def name(self) -> str:
        return f"{self.game}-{len(self.suits)}"

    @cached_property
    def label(self) -> str:
        count = len(self.suits)
        return f"{self.game.title()}, {count} suit{'s' if count > 1 else ''}"

    @cached_property
    def width(self) -> int:
        return len(self.heights)

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        copies = self.runs_to_win // len(self.suits)
        return tuple(rank + suit for suit in self.suits * copies for rank in RANKS)

    @cached_property
    def face_down(self) -> int:
        """How many cards lie face down in a fresh deal."""
        return sum(self.heights) - self.width

    @cached_property
    def stock_sizes(self) -> tuple[int, ...]:
        """Every size that the stock can have, from full to empty."""
        return (*range(len(self.deck) - sum(self.heights), 0, -self.width), 0)

    def __repr__(self) -> str:
        return f"MODES[{self.name!r}]"

    def __reduce__(self) -> tuple[object, ...]:
        # Modes compare by identity, so one that crosses to another process is looked up again.
        return parse_mode, (self.name,)


_LAYOUTS = (("spiderette", (1, 2, 3, 4, 5, 6, 7), 4), ("spider", (6, 6, 6, 6, 5, 5, 5, 5, 5, 5), 8))

MODES: dict[str, Mode] = {
    mode.name: mode
    for game, heights, runs in _LAYOUTS
    for mode in (Mode(game, SUITS[:count], heights, runs) for count in (1, 2, 4))
}


def parse_mode(value: object) -> Mode:
    mode = MODES.get(normalized(value).lower()) if isinstance(value, str) else None
    if mode is None:
        raise BadNotation(f"{quoted(value)} is not a mode. Choose one of {', '.join(MODES)}.")
    return mode

"""The weights of the small network that judges tables."""

from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Annotated

import numpy as np

from games.compiling import Array, Record
from games.solver.search.cards import JOINTS, PAIRS

UNITS = 64
STAGES = 6
"""A stage is the number of deals left: at most five, in Spider."""
WEIGHTS = Path(__file__).parent / "weights"


class Network(Record):
    empty: Annotated[Array, "f4", UNITS]
    """The vector of an empty column."""
    fading: Annotated[Array, "f4", JOINTS, UNITS]
    """How much of a pile's vector remains when a card covers it, by joint."""
    covering: Annotated[Array, "f4", 2 * PAIRS, UNITS]
    """What that card adds, by pair. The second half is for covering a face-down card."""
    awaiting: Annotated[Array, "f4", PAIRS, UNITS]
    """What a column adds for the pair of its last card and the card that the next deal puts on it."""
    bias: Annotated[Array, "f4", STAGES, UNITS]
    output: Annotated[Array, "f4", STAGES, UNITS]
    offset: Annotated[Array, "f4", STAGES]


class Style(StrEnum):
    """Each game has a network of each style, whatever the number of suits."""

    THOROUGH = "thorough"
    """Wins more of the hard deals."""
    DIRECT = "direct"
    """Wins in fewer moves."""
    PLAIN = "plain"
    """All weights zero, which leaves the cost of disorder alone. For positions unlike any in training."""


@cache
def network_for(game: str, style: Style) -> Network:
    network = Network()
    if style is Style.PLAIN:
        return network
    with np.load(WEIGHTS / f"{game}-{style}.npz") as stored:
        for name in Network.__annotations__:
            setattr(network, name, stored[name])
    return network

"""The network that estimates the chance of winning from a table's features. One serves all the modes."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Annotated

import numpy as np

from games.compiling import Array, Record, compiled
from games.engine import MODES
from games.player.search.features import FEATURES, Description, Numbers, describe
from games.player.search.scene import Scene, Table

WIDE, NARROW = 192, 32
SCALE = 512
"""The first layer is in whole numbers, which add twice as fast. This many make 1."""
WEIGHTS = Path(__file__).parent / "weights.npz"


class Network(Record):
    first: Annotated[Array, "i2", FEATURES, WIDE]
    second: Annotated[Array, "f4", WIDE, NARROW]
    second_bias: Annotated[Array, "f4", NARROW]
    output: Annotated[Array, "f4", len(MODES), NARROW]
    output_bias: Annotated[Array, "f4", len(MODES)]
    numbers: Annotated[Numbers, Numbers]


class Layers(Record):
    wide: Annotated[Array, "i2", WIDE]
    narrow: Annotated[Array, "f4", NARROW]
    active: Annotated[Array, "u2", WIDE]
    description: Annotated[Description, Description]


def network_of(weights: Mapping[str, Array]) -> Network:
    network = Network()
    network.numbers = np.arange(FEATURES, dtype=np.uint16).view(Numbers.dtype)[0]
    for name, array in weights.items():
        setattr(network, name, array)
    return network


@cache
def shipped_network() -> Network:
    with np.load(WEIGHTS) as weights:
        return network_of(weights)


@compiled
def log_odds(network: Network, layers: Layers, scene: Scene, table: Table, ending: int) -> float:
    """The log of the odds of winning, once a plan has led to this table."""
    describe(layers.description, network.numbers, scene, table, ending)
    _fill_wide(network, layers)
    _fill_narrow(network, layers)
    total: float = network.output_bias[scene.mode]
    for unit in range(NARROW):
        total += max(layers.narrow[unit], np.float32(0)) * network.output[scene.mode, unit]
    return total


@compiled
def _fill_wide(network: Network, layers: Layers) -> None:
    features, count, first = layers.description.features, layers.description.count, network.first
    for unit in range(WIDE):
        layers.wide[unit] = 0
    for index in range(0, count - 3, 4):  # Four rows at a time spare most of the stores.
        a, b, c, d = features[index], features[index + 1], features[index + 2], features[index + 3]
        for unit in range(WIDE):
            layers.wide[unit] += first[a, unit] + first[b, unit] + first[c, unit] + first[d, unit]
    for index in range(count & ~3, count):
        a = features[index]
        for unit in range(WIDE):
            layers.wide[unit] += first[a, unit]


@compiled
def _fill_narrow(network: Network, layers: Layers) -> None:
    count = 0
    for unit in range(WIDE):  # Listing without a branch is several times faster.
        layers.active[count] = unit
        count += layers.wide[unit] > 0
    for unit in range(NARROW):
        layers.narrow[unit] = network.second_bias[unit]
    for index in range(count):
        source = layers.active[index]
        strength = np.float32(layers.wide[source]) * np.float32(1 / SCALE)
        for unit in range(NARROW):
            layers.narrow[unit] += strength * network.second[source, unit]

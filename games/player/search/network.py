"""The network that estimates, from a table's features, the chance of winning and the moves that a win takes.

Each feature adds a row of weights to the first layer. Most of that layer sums the whole table. The rest sums
one part at a time, so that it can judge a column, a rank or a suit by itself, and those judgements are then
added up. Spiderette and Spider each have their own weights.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Annotated

import numpy as np

from games.compiling import Array, Record, compiled
from games.player.search.features import FEATURES, PARTS, Description, Numbers, describe
from games.player.search.scene import Scene, Table

TABLE_UNITS, PART_UNITS, NARROW = 128, 64, 32
ROW = TABLE_UNITS + PART_UNITS
WIDE = TABLE_UNITS + len(PARTS) * PART_UNITS
SCALE = 512
"""The first layer is in whole numbers, which add twice as fast. This many make 1."""
LOG_ODDS, MOVES_TO_WIN = OUTPUTS = range(2)
WEIGHTS = Path(__file__).parent / "weights"


class Network(Record):
    first: Annotated[Array, "i2", FEATURES, ROW]
    second: Annotated[Array, "f4", WIDE, NARROW]
    second_bias: Annotated[Array, "f4", NARROW]
    output: Annotated[Array, "f4", 3, len(OUTPUTS), NARROW]
    output_bias: Annotated[Array, "f4", 3, len(OUTPUTS)]
    """The outputs have their own weights for one, two and four suits."""
    numbers: Annotated[Numbers, Numbers]


class Layers(Record):
    sums: Annotated[Array, "i2", ROW]
    wide: Annotated[Array, "i2", WIDE]
    narrow: Annotated[Array, "f4", NARROW]
    active: Annotated[Array, "u2", WIDE]
    outputs: Annotated[Array, "f4", len(OUTPUTS)]
    description: Annotated[Description, Description]


def network_of(weights: Mapping[str, Array]) -> Network:
    network = Network()
    network.numbers = np.arange(FEATURES, dtype=np.uint16).view(Numbers.dtype)[0]
    for name, array in weights.items():
        setattr(network, name, array)
    return network


@cache
def shipped_network(game: str) -> Network:
    with np.load(WEIGHTS / f"{game}.npz") as weights:
        return network_of(weights)


@compiled
def estimate(network: Network, layers: Layers, scene: Scene, table: Table, ending: int) -> None:
    """Fills `layers.outputs` for the table to which a plan has led."""
    describe(layers.description, network.numbers, scene, table, ending)
    _fill_wide(network, layers)
    _fill_narrow(network, layers)
    for output in range(len(layers.outputs)):
        total = network.output_bias[scene.suits, output]
        for unit in range(NARROW):
            total += max(layers.narrow[unit], np.float32(0)) * network.output[scene.suits, output, unit]
        layers.outputs[output] = total


@compiled
def _fill_wide(network: Network, layers: Layers) -> None:
    for unit in range(ROW):
        layers.sums[unit] = 0
    for unit in range(WIDE):
        layers.wide[unit] = 0
    for index in range(layers.description.count):
        feature = layers.description.features[index]
        if feature < FEATURES:
            for unit in range(ROW):
                layers.sums[unit] += network.first[feature, unit]
        else:
            # An unsigned index spares a check on each unit, which would keep the loop from using vectors.
            start = np.uint64(TABLE_UNITS + (feature - FEATURES) * PART_UNITS)
            for unit in range(PART_UNITS):
                layers.wide[start + np.uint64(unit)] += max(layers.sums[TABLE_UNITS + unit], np.int16(0))
                layers.sums[TABLE_UNITS + unit] = 0
    for unit in range(TABLE_UNITS):
        layers.wide[unit] = layers.sums[unit]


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

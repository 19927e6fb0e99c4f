"""The network in floating point, and its training by Adam.

Three things help it to learn from few games, and none of them ships:

- A second output, for how far the game gets, teaches the hidden layers even in games that are lost.
- A feature's weights are its own plus those of each of its traits, so a rare one starts out sensible.
  Likewise a mode's output weights are its own plus those of all modes.
- Features are counted from their means.
"""

import numba
import numpy as np

from benchmarks.player_training.self_play import Games
from games.compiling import Array
from games.engine import MODES
from games.player.search.features import FEATURES, Numbers
from games.player.search.network import NARROW, SCALE, WIDE

Weights = dict[str, Array]

_DECAY = {"first": 0.2, "mode_output": 0.1}
_USUAL_DECAY = 0.02
_AVERAGING = 0.004
_kernel = numba.njit(fastmath=True, error_model="numpy")


def _traits() -> Array:
    """Pairs of a feature and one of its traits."""
    pairs, feature, trait = [], 0, 0
    for name in Numbers.__annotations__:
        shape = Numbers.dtype[name].shape
        starts = trait + np.cumsum((0, *shape[:-1]))
        for values in np.ndindex(shape):
            pairs += [(feature, number) for number in starts + values]
            feature += 1
        trait += sum(shape)
    return np.array(pairs)


_TRAITS = _traits()


class Learner:
    def __init__(self, rng: np.random.Generator, shipped: Weights | None) -> None:
        weights = {
            "first": rng.normal(0, 0.01, (FEATURES, WIDE)),
            "traits": rng.normal(0, 0.015, (_TRAITS[:, 1].max() + 1, WIDE)),
            "first_bias": np.zeros(WIDE),
            "second": rng.normal(0, WIDE**-0.5, (WIDE, NARROW)),
            "second_bias": np.full(NARROW, 0.1),
            "output": rng.normal(0, 0.15, (NARROW, 2)),
            "mode_output": np.zeros((len(MODES), NARROW, 2)),
            "output_bias": np.zeros((len(MODES), 2)),
        }
        if shipped:
            weights |= {name: shipped[name] for name in ("second", "second_bias")}
            weights |= {"first": shipped["first"] / SCALE, "traits": 0 * weights["traits"]}
            weights["output"][:] = shipped["output"].mean(0)[:, None] * (1, 0.3)
            weights["mode_output"][..., 0] = shipped["output"] - weights["output"][:, 0]
            weights["output_bias"][:, 0] = shipped["output_bias"]
        self.weights = {name: array.astype(np.float32) for name, array in weights.items()}
        self.average = {name: array.copy() for name, array in self.weights.items()}
        """A running mean of the weights. It is steadier, so it is what plays."""
        self.usual = np.zeros(FEATURES, np.float32)
        """The mean count of each feature."""
        self._means = {name: np.zeros_like(array) for name, array in self.weights.items()}
        self._squares = {name: np.zeros_like(array) for name, array in self.weights.items()}
        self._steps = 0

    def shipped(self) -> Weights:
        """The arrays of a `Network`."""
        weights = self.average
        first, bias = self._first_layer(weights)
        first[: np.prod(Numbers.dtype["stage"].shape)] += bias  # Every table has just one of these.
        return {
            "first": np.rint(first * SCALE).astype(np.int16),
            "second": weights["second"].copy(),
            "second_bias": weights["second_bias"].copy(),
            "output": (weights["output"] + weights["mode_output"])[..., 0],
            "output_bias": weights["output_bias"][:, 0].copy(),
        }

    def recentre(self, counts: Array, share: float) -> None:
        """Moves the features' means towards these counts, leaving every prediction as it is."""
        shift = ((counts - self.usual) * share).astype(np.float32)
        for weights in (self.weights, self.average):
            weights["first_bias"] += shift @ self._first_layer(weights)[0]
        self.usual += shift

    def predict(self, games: Games) -> Array:
        return self._forward(self.average, games, np.arange(len(games.modes)))[-1]

    def step(self, games: Games, rows: Array, targets: Array, rate: float) -> None:
        self._steps += 1
        rate *= min(1, self._steps / 200) * (1 - 0.999**self._steps) ** 0.5
        averaging = max(_AVERAGING, 10 / (self._steps + 10))
        for name, gradient in self._gradients(games, rows, targets).items():
            arrays = (self.weights, self._means, self._squares, self.average)
            settings = np.array([rate, _DECAY.get(name, _USUAL_DECAY), averaging], np.float32)
            _adam(*(array[name].reshape(-1) for array in arrays), gradient.reshape(-1), *settings)

    def _first_layer(self, weights: Weights) -> tuple[Array, Array]:
        first = weights["first"].copy()
        _add_rows(first, _TRAITS[:, 0], weights["traits"], _TRAITS[:, 1])
        return first, weights["first_bias"] - self.usual @ first

    def _forward(self, weights: Weights, games: Games, rows: Array) -> tuple[Array, Array, Array, Array]:
        """The two hidden layers, each row's output weights, and the predictions."""
        modes = games.modes[rows]
        wide = _gather(*self._first_layer(weights), games.features, games.spans[rows])
        narrow = np.maximum(wide @ weights["second"] + weights["second_bias"], 0)
        output = (weights["output"] + weights["mode_output"])[modes]
        odds = (narrow[:, None] @ output)[:, 0] + weights["output_bias"][modes]
        return wide, narrow, output, 0.5 + 0.5 * np.tanh(0.5 * odds)

    def _gradients(self, games: Games, rows: Array, targets: Array) -> Weights:
        """Of the cross-entropy, summed over the batch."""
        wide, narrow, output, predictions = self._forward(self.weights, games, rows)
        errors = predictions - targets
        narrow_errors = (output @ errors[..., None])[..., 0] * (narrow > 0)
        wide_errors = narrow_errors @ self.weights["second"].T * (wide > 0)
        first = np.outer(-self.usual, wide_errors.sum(0))
        _scatter(first, wide_errors, games.features, games.spans[rows])
        traits = np.zeros_like(self.weights["traits"])
        _add_rows(traits, _TRAITS[:, 1], first, _TRAITS[:, 0])
        by_mode = np.eye(len(MODES), dtype=np.float32)[games.modes[rows]].T
        mode_output = narrow.T @ (by_mode[..., None] * errors)
        return {
            "first": first,
            "traits": traits,
            "first_bias": wide_errors.sum(0),
            "second": wide.T @ narrow_errors,
            "second_bias": narrow_errors.sum(0),
            "output": mode_output.sum(0),
            "mode_output": mode_output,
            "output_bias": by_mode @ errors,
        }


@_kernel
def _add_rows(target, target_rows, source, source_rows):
    for index in range(len(target_rows)):
        into, row = target[target_rows[index]], source[source_rows[index]]
        for unit in range(WIDE):
            into[unit] += row[unit]


@_kernel
def _gather(first, bias, features, spans):
    wide, total = np.empty((len(spans), WIDE), np.float32), np.empty(WIDE, np.float32)
    for row in range(len(spans)):
        start, end = spans[row, 0], spans[row, 1]
        for unit in range(WIDE):
            total[unit] = bias[unit]
        for index in range(start, end - 3, 4):
            a, b, c, d = features[index], features[index + 1], features[index + 2], features[index + 3]
            for unit in range(WIDE):
                total[unit] += first[a, unit] + first[b, unit] + first[c, unit] + first[d, unit]
        for index in range(end - (end - start) % 4, end):
            a = features[index]
            for unit in range(WIDE):
                total[unit] += first[a, unit]
        for unit in range(WIDE):
            wide[row, unit] = max(total[unit], np.float32(0))
    return wide


@_kernel
def _scatter(gradient, errors, features, spans):
    error = np.empty(WIDE, np.float32)
    for row in range(len(spans)):
        for unit in range(WIDE):
            error[unit] = errors[row, unit]
        for index in range(spans[row, 0], spans[row, 1]):
            feature = features[index]
            for unit in range(WIDE):
                gradient[feature, unit] += error[unit]


@_kernel
def _adam(weights, means, squares, average, gradients, rate, decay, averaging):
    for index in range(len(weights)):
        gradient = gradients[index] + np.float32(1e-12)  # Else unused weights sink to slow denormal numbers.
        means[index] += np.float32(0.1) * (gradient - means[index])
        squares[index] += np.float32(0.001) * (gradient * gradient - squares[index])
        step = means[index] / (np.sqrt(squares[index]) + np.float32(1e-3))
        weights[index] -= rate * (step + decay * weights[index])
        average[index] += averaging * (weights[index] - average[index])

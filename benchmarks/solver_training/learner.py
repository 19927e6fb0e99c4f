"""Updates the network's weights from gradients."""

from pathlib import Path

import numba
import numpy as np

from games.compiling import Array
from games.solver.search.cards import JOINTS, PAIRS
from games.solver.search.network import STAGES, UNITS, Network

_MOST_FADING = 1.1
"""Beyond this, the vector of a long column would blow up."""


def _sharing(name: str) -> Array:
    """Which shared vectors each row of weights sums, so that a rare pair learns from similar ones."""
    if name in ("covering", "awaiting"):
        rows = np.arange(2 * PAIRS if name == "covering" else PAIRS)
        hidden, under, card, suited = rows // PAIRS, rows % PAIRS // 28, rows % 28 // 2, rows % 2
        step = np.where((under == 13) | (card == 13), 9, np.clip(under - card, -3, 4))
        joint = (step * 2 + suited) * 2 + hidden
        fits = np.where(step == 1, 1 + suited, 0) + 3 * hidden
        groups = [under * 2 + hidden, card * 2 + hidden, joint, card * 6 + fits, under * 6 + fits]
        return np.hstack([group[:, None] == np.unique(group) for group in groups]).astype(np.float32)
    return np.ones(({"empty": 1, "fading": JOINTS}.get(name, STAGES), 1), np.float32)


class Learner:
    """Adam over `weights`, which hold each row's own vector and then the shared ones."""

    def __init__(self, checkpoint: Path | None) -> None:
        self.network, self.gradient = Network(), Network()
        self._sharing = {name: _sharing(name) for name in Network.__annotations__ if name != "offset"}
        self.weights = dict(np.load(checkpoint)) if checkpoint else self._first_weights()
        self._moments = {name: np.zeros((2, *rows.shape), np.float32) for name, rows in self.weights.items()}
        self._steps = 0
        self._publish()

    def _first_weights(self) -> dict[str, Array]:
        weights, rng = {"offset": np.zeros(STAGES, np.float32)}, np.random.default_rng(0)
        for name, shares in self._sharing.items():
            weights[name] = np.zeros((sum(shares.shape), UNITS), np.float32)
            weights[name][len(shares) :] = rng.normal(0, 0.05, (shares.shape[1], UNITS))
        weights["fading"][JOINTS] = np.linspace(0, 1.4, UNITS).clip(0, 1)
        return weights

    def step(self, rate: float) -> None:
        """Follow the gradient, and clear it."""
        self._steps += 1
        rate *= min(1, self._steps / 200)
        for name, shares in self._sharing.items():
            own = getattr(self.gradient, name).reshape(-1, UNITS)
            _adam(self.weights[name], np.vstack([own, shares.T @ own]), self._moments[name], len(own), rate)
            own[:] = 0
        fading = self.weights["fading"]
        fading[:JOINTS] = np.minimum(fading[:JOINTS], _MOST_FADING - fading[JOINTS])
        self.weights["offset"] -= 3 * rate * np.sign(self.gradient.offset)
        self.gradient.offset = 0
        self._publish()

    def _publish(self) -> None:
        self.network.offset = self.weights["offset"]
        for name, shares in self._sharing.items():
            own, shared = np.split(self.weights[name], [len(shares)])
            getattr(self.network, name)[:] = own + shares @ shared


@numba.njit(fastmath=True, error_model="numpy")
def _adam(weights, gradient, moments, own_rows, rate):
    means, squares = moments[0], moments[1]
    for row in range(len(weights)):
        # A row's own weights move slowly and decay, so they hold only what sharing cannot.
        pace = np.float32(rate * (0.3 if row < own_rows else 1.0))
        decay = np.float32(1 - rate * (0.03 if row < own_rows else 0.002))
        for unit in range(UNITS):
            # The small constants keep unused rows away from denormal numbers, which are slow.
            slope = gradient[row, unit] + np.float32(1e-12)
            means[row, unit] += np.float32(0.1) * (slope - means[row, unit])
            squares[row, unit] += np.float32(0.01) * (slope * slope + np.float32(1e-4) - squares[row, unit])
            weights[row, unit] = weights[row, unit] * decay - pace * means[row, unit] / np.sqrt(
                squares[row, unit]
            )

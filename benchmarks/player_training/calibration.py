"""Fits a network's chances to the results of following hints, and stores the fit with its weights.

python -m benchmarks.player_training.calibration spider [--mode spider-4] [--tables 40000]
"""

import argparse
import time
from pathlib import Path

import numpy as np

from benchmarks.player_training.self_play import NONE, play_games
from benchmarks.player_training.training import ROWS
from games.compiling import Array
from games.engine import MODES
from games.player.levels import HINT
from games.player.search.network import WEIGHTS, network_of

_NEWTON_STEPS = 10


def results(rows: Array) -> Array:
    """Returns how each row's game ended, less the luck that came after the row.

    A game that was cut short counts as its last chance.
    """
    found = np.where(rows["ended"], rows["won"], rows["chance"]).astype(float)
    for number in range(len(rows) - 1, -1, -1):
        if rows["next"][number] != NONE:
            found[number] = found[number + rows["next"][number]]
        found[number] -= rows["luck"][number]
    return found


def fit(rows: Array, before: Array) -> Array:
    """Returns a mode's three numbers, by logistic regression. The games were played with `before`."""
    played, won = rows[rows["played"]], results(rows)[rows["played"]]
    chances = played["chance"].astype(float).clip(1e-6, 1 - 1e-6)
    odds = (np.log(chances / (1 - chances)) - before[1] - before[2] * played["deals"]) / (1 + before[0])
    terms, numbers = np.column_stack([odds, np.ones(len(odds)), played["deals"]]), before.astype(float)
    for _ in range(_NEWTON_STEPS):
        fitted = 1 / (1 + np.exp(-odds - terms @ numbers))
        numbers += np.linalg.solve((terms.T * fitted * (1 - fitted)) @ terms, terms.T @ (won - fitted))
    return numbers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=ROWS)
    parser.add_argument("--mode", choices=MODES, help="fit only this one of the game's modes")
    parser.add_argument("--tables", type=int, default=40_000, help="how many plans to follow in each mode")
    parser.add_argument("--output", type=Path, help="a file to write in place of the shipped one")
    parser.add_argument("--seed", type=int, default=time.time_ns())
    options = parser.parse_args()
    path, rng = WEIGHTS / f"{options.game}.npz", np.random.default_rng(options.seed)
    weights = {"calibration": np.zeros((3, 3), np.float32), **np.load(path)}
    for suits, name in enumerate(ROWS[options.game]):
        if options.mode and name != options.mode:
            continue
        games = play_games(MODES[name], HINT, network_of(weights), 2 * options.tables, rng, curious=False)
        weights["calibration"][suits] = fit(games.rows, weights["calibration"][suits])
        print(name, weights["calibration"][suits].round(3), flush=True)
    np.savez_compressed(options.output or path, **weights)


if __name__ == "__main__":
    main()

"""A player who sees only the table. Nothing that is imported here loads Numba."""

from games.player.levels import LEVELS, Level
from games.player.plans import Aim, Plan, Purpose
from games.player.table import SeenTable

__all__ = ["LEVELS", "Aim", "Level", "Plan", "Purpose", "SeenTable"]

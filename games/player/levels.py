"""How hard the player searches, and the five levels. Every bound is a count, so that play repeats exactly."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

BotGame: TypeAlias = Sequence[tuple[str, float]]
"""Each action in notation, and how hard it was to choose, from 0 to 1."""


class Effort(NamedTuple):
    tables: int
    """How many different tables a search meets."""
    most_tables: int
    """How many it meets while it has no plan at all."""
    shortlist: int
    """How many of the most promising plans of each kind the network judges."""
    shortening: int = 0
    """How many tables it meets in looking for a shorter way to the end of each plan."""


MOVE_COSTS = {
    "spiderette-1": 0.004,
    "spiderette-2": 0.004,
    "spiderette-4": 0.007,
    "spider-1": 0.0015,
    "spider-2": 0.0015,
    "spider-4": 0.005,
}
"""The share of its chance that the player gives up to win one move sooner. With four suits, long ways of
tidying often gain a little, so a move must cost more to keep the wins short."""

GLANCE = Effort(400, 2000, 3)
"""For each card that could turn up."""
LOOK = Effort(800, 3000, 4)
"""The same, when a game is judged."""
HINT = Effort(30_000, 50_000, 40, 5000)
JUDGE = HINT._replace(most_tables=HINT.tables)
"""For a review. A lost game has many tables with no plan, so it gives up on each sooner."""
ESTIMATE = JUDGE._replace(shortening=0)
"""For a chance that is shown without its plan."""


class Level(NamedTuple):
    effort: Effort
    noise: float = 0
    """The spread of its misjudgement of each plan, in log odds."""
    impatience: float = 0
    """The log odds that it takes off a plan for each move."""
    rivals: int = 0
    """How many close plans it compares by the cards that could turn up."""
    undos: int = 0
    """How many actions a bot of this level takes back before it gives up."""
    variants: int = 3
    """How many plans that deal it keeps in mind, and how many that turn each column."""


LEVELS = {
    1: Level(Effort(12, 60, 1), noise=0.8, impatience=0.25, undos=5),
    2: Level(Effort(50, 300, 1), noise=0.5, impatience=0.08, undos=15),
    3: Level(Effort(150, 1500, 2), noise=0.25, impatience=0.02, undos=30),
    4: Level(Effort(700, 7000, 4), noise=0.1, undos=60),
    5: Level(Effort(40_000, 130_000, 48, 3000), rivals=4, undos=120),
}
TOP_LEVEL = max(LEVELS)

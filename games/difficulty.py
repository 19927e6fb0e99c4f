"""How hard a deal is for someone who sees only the table."""

from enum import StrEnum

FLOOR = 0.2
"""The share of its tries that the player who sees only the table must win, for a competition to use a deal."""


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"

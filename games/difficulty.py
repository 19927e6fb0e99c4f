"""How hard a deal is for someone who sees only the table."""

from enum import StrEnum

FLOOR = 0.2
"""A competition may use a deal only if the player who sees only the table wins this share of its tries."""


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


def nearest_grades(wanted: Difficulty) -> list[Difficulty]:
    """All of them, starting with that one."""
    grades = list(Difficulty)
    return sorted(grades, key=lambda grade: abs(grades.index(grade) - grades.index(wanted)))

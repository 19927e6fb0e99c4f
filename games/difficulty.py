"""How hard a deal is for someone who sees only the table."""

from enum import StrEnum

FAIR_WIN_RATE = 0.2
"""The lowest win rate of a deal for competitions, measured by a program that sees only the table."""


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


def nearest_grades(wanted: Difficulty) -> list[Difficulty]:
    """Returns all the grades, ordered by their distance from the wanted one."""
    grades = list(Difficulty)
    return sorted(grades, key=lambda grade: abs(grades.index(grade) - grades.index(wanted)))

"""How hard a deal is for someone who sees only the table."""

from enum import StrEnum


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


def nearest_grades(wanted: Difficulty) -> list[Difficulty]:
    """All of them, starting with that one."""
    grades = list(Difficulty)
    return sorted(grades, key=lambda grade: abs(grades.index(grade) - grades.index(wanted)))

"""A puzzle, and the line of text in which it is stored."""

import base64
import hashlib
import re
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from games.engine import MODES, Action, Column, Position, Refusal, parse_action
from games.engine.words import gettext as _
from puzzles.engine.rules import BACK, SPARE_MOVES, Goal, after, is_reached


class Theme(StrEnum):
    """An idea that solves a puzzle. They are in the order in which they are taught."""

    DIG = "dig"
    MOVE_ORDER = "move_order"
    SAME_SUIT = "same_suit"
    BORROW_COLUMN = "borrow_column"
    MAKE_SPACE = "make_space"
    SPLIT_RUN = "split_run"
    OFF_SUIT = "off_suit"


class Puzzle(NamedTuple):
    """Its table and solution stay as text until they are used, so that thousands take little memory."""

    id: str
    mode: str
    goal: Goal
    first_rating: int
    """An estimate of its difficulty, which holds until somebody attempts it."""
    themes: dict[Theme, int]
    """Its ideas, the main one first. Each has the index of the solution's move that shows it."""
    table_text: str
    solution_text: str

    @property
    def table(self) -> Position:
        *piles, runs = self.table_text.split("/")
        columns = (pile.split(":") for pile in piles)
        return Position(
            MODES[self.mode],
            tuple(Column((BACK,) * int(hidden), tuple(re.findall("..", up))) for hidden, up in columns),
            (),
            tuple(runs),
        )

    @property
    def solution(self) -> list[str]:
        return self.solution_text.split()

    @property
    def moves(self) -> list[Action]:
        return list(map(parse_action, self.solution))

    @property
    def par(self) -> int:
        return len(self.solution)

    @property
    def limit(self) -> int:
        return self.par + SPARE_MOVES

    def moves_to_solve(self, line: Sequence[str]) -> int | None:
        """Returns after how many moves a line reaches the goal, or None if it does not within the limit.

        Raises a `Refusal` if any of its moves is illegal.
        """
        start = table = self.table
        solved_at = None
        for number, text in enumerate(line, start=1):
            try:
                table = after(table, parse_action(text))
            except Refusal as refusal:
                message = _("Move %(number)s: %(reason)s") % {"number": number, "reason": refusal.message}
                raise Refusal(refusal.code, message) from None
            if not solved_at and number <= self.limit and is_reached(self.goal, start, table):
                solved_at = number
        return solved_at

    def to_text(self) -> str:
        themes = ",".join(f"{theme}@{step}" for theme, step in self.themes.items())
        fields = (
            self.id,
            self.mode,
            self.goal,
            self.first_rating,
            themes,
            self.table_text,
            self.solution_text,
        )
        return "\t".join(map(str, fields))

    @classmethod
    def from_text(cls, text: str) -> "Puzzle":
        puzzle_id, mode, goal, rating, themes, table, solution = text.split("\t")
        marks = (each.split("@") for each in themes.split(",") if each)
        steps = {Theme(theme): int(step) for theme, step in marks}
        return cls(puzzle_id, mode, Goal(goal), int(rating), steps, table, solution)


def read_puzzles(file: Path) -> list[Puzzle]:
    return list(map(Puzzle.from_text, file.read_text("ascii").splitlines()))


def write_table(table: Position) -> str:
    """Writes each column as its number of face-down cards and its faces, and then the finished runs."""
    return "/".join([*(f"{len(down)}:{''.join(up)}" for down, up in table.columns), "".join(table.runs)])


def id_for(table: Position, goal: Goal) -> str:
    """Returns an id that depends only on the task, so that it is the same in every release."""
    digest = hashlib.sha256(f"{table.mode.name} {goal} {write_table(table)}".encode()).digest()
    return base64.b32encode(digest[:5]).decode().lower()

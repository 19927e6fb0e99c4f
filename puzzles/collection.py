"""The puzzles that come with the site, and which of them are the dailies and the lessons."""

from datetime import date
from functools import cache
from pathlib import Path

from puzzles.engine.puzzle import Puzzle, Theme, read_puzzles

FILE = Path(__file__).with_name("shipped.tsv")
"""Attempts are stored by these puzzles' ids. A release may add lines at the end, and never removes one."""

LESSONS = {
    Theme.DIG: ("floqd2mp", "qqusar5h", "453ns36e", "li22ydu3"),
    Theme.MOVE_ORDER: ("tjwqi5ih", "klwuld27", "o3h737vf", "ungz5elb"),
    Theme.SAME_SUIT: ("swsgdanx", "qlive7kp", "ntlc2u6z", "cvtz6owc"),
    Theme.BORROW_COLUMN: ("fp755agc", "hov5qznb", "m5djr2zw", "hfqr46ji"),
    Theme.MAKE_SPACE: ("l26hli7r", "d4joqua4", "szjn236j", "7udjlflq"),
    Theme.SPLIT_RUN: ("tf4xtszs", "zixyqhw3", "i47zwpub", "2znh3fh7"),
    Theme.OFF_SUIT: ("v2rqurvf", "x2gxe4rq", "l7zxb5p3", "4mp7y2rr"),
}
"""Each lesson's puzzles, the plainest first."""

_DAILY_PARS = ((3,), (4,), (5,), (6,), (7,), (8,), (9, 10))
"""From Monday to Sunday."""
_DAILIES_FROM_THE_FIRST = 3000
"""Later lines are never dailies, so that adding puzzles changes no day's puzzle."""


@cache
def shipped() -> dict[str, Puzzle]:
    return {puzzle.id: puzzle for puzzle in read_puzzles(FILE)}


def lesson_on(theme: Theme) -> list[Puzzle]:
    return [shipped()[puzzle_id] for puzzle_id in LESSONS[theme]]


def daily_puzzle(day: date) -> Puzzle:
    """Returns a day's puzzle, which is the same on every site."""
    candidates = _dailies_of(_DAILY_PARS[day.weekday()])
    return candidates[day.toordinal() // 7 % len(candidates)]


@cache
def _dailies_of(pars: tuple[int, ...]) -> list[Puzzle]:
    first = list(shipped().values())[:_DAILIES_FROM_THE_FIRST]
    return sorted((puzzle for puzzle in first if puzzle.par in pars), key=lambda puzzle: puzzle.id)

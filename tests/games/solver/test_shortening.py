import random

import pytest

from games.engine import MODES, Move, parse_action, position_from_json, shuffled
from games.solver import shortening
from games.solver.searcher import Searcher, SearchResult
from games.solver.shortening import shorten
from games.solver.solving import solve
from tests.games.solver.endgames import wins
from tests.known_answers import winnable
from tests.positions import composed

AMPLE = 30


@pytest.fixture(autouse=True)
def narrow(monkeypatch):
    """So that the search ends by itself, and the clock decides nothing."""
    monkeypatch.setattr(shortening, "MAX_BREADTH", 256)


def known_win(mode):
    position, line = winnable(mode)
    return position_from_json(position), tuple(map(parse_action, line))


@pytest.mark.parametrize("mode", ["spiderette-1", "spiderette-2", "spiderette-4"])
def test_a_rambling_win_becomes_a_shorter_win(mode):
    position, line = known_win(mode)
    shorter = shorten(position, line, AMPLE)
    assert len(shorter) < len(line)
    assert wins(position, shorter)


def test_the_ending_is_shortened_when_no_search_from_the_start_wins(monkeypatch):
    position, line = known_win("spiderette-4")

    class Stumped(Searcher):
        def beam(self, *args, **options):
            return SearchResult() if self._position == position else super().beam(*args, **options)

    monkeypatch.setattr(shortening, "Searcher", Stumped)
    shorter = shorten(position, line, AMPLE)
    assert len(shorter) < len(line)
    assert wins(position, shorter)


def test_a_line_that_cannot_be_beaten_keeps_its_length():
    position = composed("spiderette-1", "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S", "AS", runs="SSS")
    assert shorten(position, [Move(1, 0)], AMPLE) == (Move(1, 0),)
    assert shorten(position.after(Move(1, 0)), [], AMPLE) == ()


def test_without_time_the_line_comes_back_as_it_was():
    position = shuffled(MODES["spiderette-2"], random.Random(1))
    line = solve(position, AMPLE).line
    assert shorten(position, list(line), 0) == line

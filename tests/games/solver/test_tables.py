"""The compiled rules against the engine's."""

import random

import numba
import numpy as np
import pytest

from games.engine import MODES, RANKS, position_from_json, shuffled
from games.solver.search.cards import CODES
from games.solver.search.tables import MAX_MOVES, PileTable, lay_out, list_moves, play
from games.solver.searcher import action_of, puzzle_of
from tests.games.solver.endgames import endgame
from tests.known_answers import RULES
from tests.positions import composed


@numba.njit(_nrt=False)
def expand(puzzle, table, children):
    count = list_moves(puzzle, table[0])
    for index in range(count):
        play(puzzle, table[0], puzzle.moves[index], children[index])
    return count


def laid_out(position):
    puzzle = puzzle_of(position)
    lay_out(puzzle)
    return puzzle, np.frombuffer(puzzle.start.tobytes(), PileTable.dtype).copy()


def successors(puzzle, table):
    children = np.zeros(MAX_MOVES, PileTable.dtype)
    moves = puzzle.moves[: expand(puzzle, table, children)].tolist()
    return {action_of(move): children[index : index + 1] for index, move in enumerate(moves)}


def compiled_tree(puzzle, table, depth):
    children = successors(puzzle, table).values()
    return len(children) if depth == 1 else sum(compiled_tree(puzzle, child, depth - 1) for child in children)


def engine_tree(position, depth):
    legal = position.legal()
    return (
        len(legal) if depth == 1 else sum(engine_tree(position.after(action), depth - 1) for action in legal)
    )


@pytest.mark.parametrize("mode", MODES.values(), ids=MODES)
def test_move_trees_of_fresh_deals_have_the_engines_size(mode):
    position, depth = shuffled(mode, random.Random(2)), 5 if mode.game == "spiderette" else 4
    assert compiled_tree(*laid_out(position), depth) == engine_tree(position, depth) > 20


def test_move_trees_of_the_known_cases_have_the_engines_size():
    for case in RULES:
        position = position_from_json(case["position"])
        assert compiled_tree(*laid_out(position), 2) == engine_tree(position, 2), case["name"]


def assert_in_step(position, choose, steps):
    puzzle, table = laid_out(position)
    for _ in range(steps):
        piles = puzzle.piles.at[table["piles"][0, : position.mode.width]]
        for pile, column in zip(piles, position.columns, strict=True):
            assert (pile["size"], pile["run"]) == (len(column.down + column.up), column.movable)
            assert not column.up or pile["card"] == CODES[column.up[-1]]
        children = successors(puzzle, table)
        assert set(children) == set(position.legal())
        if not children:
            break
        action = choose(position)
        position, table = position.after(action), children[action]
    return position


def test_composed_positions_stay_in_step_with_the_engine():
    rng = random.Random(3)

    def mostly_forward(position):
        return max(rng.choices(position.legal(), k=4), key=lambda action: position.after(action).progress)

    starts = [endgame(rng, runs=rng.randint(1, 4)) for _ in range(150)]
    assert sum(assert_in_step(start, mostly_forward, 20).runs != start.runs for start in starts) > 10


@pytest.mark.parametrize("beneath", ["", "5D /", "5D"])
def test_buried_whole_runs_leave_once_uncovered(beneath):
    run = " ".join(rank + "S" for rank in reversed(RANKS))
    position = composed("spider-4", f"{beneath} {run} {run} 4D")
    after = assert_in_step(position, lambda position: position.legal()[0], 3)
    assert after.runs == ("S", "S")


@pytest.mark.parametrize(
    ("stock", "swapped", "same"),
    [
        ("", (0, 6), True),
        ("AS 2S 3S", (3, 6), True),
        ("AS 2S 3S", (2, 3), False),
        ("AS " * 10, (3, 6), False),
    ],
)
def test_columns_are_interchangeable_only_when_they_get_no_more_cards(stock, swapped, same):
    puzzle, table = laid_out(
        composed("spiderette-1", "KS", "9S", "7S", "5S", "JS 3S", "", "4S QS", stock=stock)
    )
    other = table.copy()
    other["piles"][0, swapped] = table["piles"][0, swapped[::-1]]
    keys = [{int(child["key"][0]) for child in successors(puzzle, t).values()} for t in (table, other)]
    assert (keys[0] == keys[1]) is same

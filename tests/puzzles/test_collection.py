"""The shipped puzzles, and the miner that found them."""

import hashlib
import random
from collections import Counter
from datetime import date, timedelta
from io import StringIO
from itertools import permutations

import pytest
from django.core.management import CommandError, call_command

from games.engine import MODES, Move, Refusal
from puzzles.collection import FILE, daily_puzzle, lesson_on, shipped
from puzzles.engine.puzzle import Puzzle, Theme, id_for, read_puzzles
from puzzles.engine.rules import BACK, Goal
from puzzles.mining.hasty import hasty_success
from puzzles.mining.proving import shortest
from puzzles.mining.themes import themes_of


def reached(goal, start, table):
    """The goals as the manual words them, written without the puzzles' own rules."""

    def hidden(position):
        return sum(len(column.down) for column in position.columns)

    def empty(position):
        return sum(not column.up for column in position.columns)

    return {
        Goal.TURN_CARD: hidden(table) < hidden(start),
        Goal.EMPTY_COLUMN: empty(table) > empty(start),
        Goal.COMPLETE_RUN: len(table.runs) > len(start.runs),
        Goal.WIN: not table.cards(),
    }[goal]


def next_tables(table):
    open_columns = [index for index, column in enumerate(table.columns) if BACK not in column.up]
    if len(open_columns) == len(table.columns):
        yield from map(table.after, table.legal())
        return
    for source, target in permutations(open_columns, 2):
        for size in range(1, table.columns[source].movable + 1):
            try:
                yield table.after(Move(source, target, size))
            except Refusal:
                continue


def plain_par(start, goal, most, room=3000):
    """Searches breadth first with the game's engine. Gives "too large" if it outgrows `room`."""
    seen, layer = set(), [start]
    for depth in range(1, most + 1):
        following = []
        for table in layer:
            for later in next_tables(table):
                if reached(goal, start, later):
                    return depth
                if (columns := tuple(sorted(later.columns))) not in seen:
                    seen.add(columns)
                    following.append(later)
            if len(seen) > room:
                return "too large"
        layer = following
    return None


@pytest.mark.parametrize("par", range(2, 13))
def test_a_seeded_sample_has_the_stated_par_by_a_plain_search(par):
    candidates = [puzzle for puzzle in shipped().values() if puzzle.par == par]
    random.Random(par).shuffle(candidates)
    # A plain search of a long puzzle is quick only on a narrow table.
    candidates.sort(key=lambda puzzle: par > 6 and len(puzzle.table.legal()))
    count = 5 if par <= 6 else 2
    found = (plain_par(puzzle.table, puzzle.goal, par) for puzzle in candidates)
    decided = (each for each in found if each != "too large")
    assert [next(decided) for _ in range(count)] == [par] * count


@pytest.mark.parametrize("goal", Goal)
def test_the_compiled_search_agrees_with_the_plain_one_on_every_goal(goal):
    suitable = [puzzle for puzzle in shipped().values() if (puzzle.goal is Goal.WIN) == (goal is Goal.WIN)]
    answers = []
    for puzzle in random.Random(goal).sample(suitable, 25):
        # For a win, start three moves from the end, where a plain search is small enough.
        table = puzzle.table
        for move in puzzle.moves[:-3] if goal is Goal.WIN else []:
            table = table.after(move)
        if (expected := plain_par(table, goal, 4, room=400)) != "too large":
            found = shortest(table, goal, 4)
            answers.append(expected)
            assert (found and len(found.line)) == expected, puzzle.id
    assert len(answers) >= 5
    assert any(answers)


def test_every_shipped_puzzle_is_sound():
    puzzles = read_puzzles(FILE)
    assert len(puzzles) == len(shipped()) >= 3000
    assert FILE.stat().st_size < 1_000_000
    assert {puzzle.par for puzzle in puzzles} == set(range(2, 13))
    assert min(Counter(puzzle.mode for puzzle in puzzles)[mode] for mode in MODES) >= 400
    for puzzle in puzzles:
        assert puzzle.id == id_for(puzzle.table, puzzle.goal)
        assert puzzle.moves_to_solve(puzzle.solution) == puzzle.par
        assert puzzle.themes
        assert max(puzzle.themes.values()) < puzzle.par


def test_the_puzzles_of_release_1_2_keep_their_ids_and_their_order():
    ids = " ".join(list(shipped())[:3280])
    assert hashlib.sha256(ids.encode()).hexdigest()[:12] == "40346b19b7c8"


def test_a_hasty_player_fails_most_from_par_four_up():
    rng = random.Random(1)
    sample = rng.sample([puzzle for puzzle in shipped().values() if puzzle.par >= 4], 20)
    assert sum(hasty_success(each.table, each.goal, each.limit, rng) for each in sample) / len(sample) < 0.25


def test_no_daily_repeats_within_two_years():
    days = [date(2027, 1, 1) + timedelta(days=number) for number in range(730)]
    assert len({daily_puzzle(day).id for day in days}) == len(days)


@pytest.mark.parametrize("theme", Theme)
def test_each_lesson_is_short_and_shows_its_theme(theme):
    assert len(lesson_on(theme)) in (3, 4)
    assert all(theme in puzzle.themes and puzzle.par <= 6 for puzzle in lesson_on(theme))


@pytest.mark.parametrize(
    ("columns", "themes"),
    [
        ("1:6S/0:AD7H4D/0:AC5D", {Theme.DIG: 0}),
        ("1:KS/0:5H/0:AD6S", {Theme.MAKE_SPACE: 0}),
        ("1:8S7S4D/0:AD9S5C/0:AH6C", {Theme.MOVE_ORDER: 0, Theme.DIG: 0}),
    ],
)
def test_a_solution_is_tagged_with_its_idea(columns, themes):
    blocked = "/0:KHAC" * (6 - columns.count("/"))
    table = Puzzle("", "spiderette-4", Goal.TURN_CARD, 0, {}, f"{columns}{blocked}/", "").table
    assert themes_of(table, Goal.TURN_CARD, [shortest(table, Goal.TURN_CARD, 6).line]) == themes


def test_the_command_mines_the_same_puzzles_from_a_seed_and_adds_none_twice(tmp_path):
    file, output = tmp_path / "puzzles.tsv", StringIO()
    for _ in range(2):
        call_command("mine", file, "--mode=spiderette-2", "--count=4", stdout=output)
    puzzles = read_puzzles(file)
    assert f"Added {len(puzzles)} puzzles" in output.getvalue()
    assert "Added 0 puzzles" in output.getvalue()
    assert puzzles
    assert all(each.moves_to_solve(each.solution) == each.par for each in puzzles)
    file.write_text("a shopping list\n")
    with pytest.raises(CommandError, match="other than puzzles"):
        call_command("mine", file)

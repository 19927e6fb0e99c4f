"""The browser's rules for puzzles and the server's agree."""

import json
import random
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import msgspec
import pytest

from games.engine import Move, Refusal
from puzzles.collection import shipped
from puzzles.engine.rules import after, is_blocked, is_reached, legal_moves
from puzzles.schemas import whole_puzzle


def random_line(puzzle, rng):
    """Follows the solution for a while, and then strays: mostly by legal moves, sometimes by any at all."""
    start = table = puzzle.table
    line, faithful, width = [], rng.randint(0, puzzle.par), table.mode.width
    while len(line) < puzzle.limit and not is_reached(puzzle.goal, start, table):
        legal = list(legal_moves(table))
        blocked = [index for index, column in enumerate(table.columns) if is_blocked(column)]
        if len(line) < faithful:
            move = puzzle.moves[len(line)]
        elif not legal:
            break
        elif blocked and rng.random() < 0.3:
            move = Move(*rng.sample([blocked[0], rng.randrange(width)], 2))
        elif rng.random() < 0.1:
            move = Move(rng.randrange(width + 1), rng.randrange(width + 1), rng.randint(0, 3))
        else:
            move = rng.choice(legal)
        line.append(str(move))
        try:
            table = after(table, move)
        except Refusal:
            break
    return line


def servers_verdict(puzzle, line):
    try:
        return "solved" if puzzle.moves_to_solve(line) else "failed"
    except Refusal:
        return f"illegal after {len(line) - 1}"


def test_the_browser_and_the_server_agree_on_any_line():
    if not shutil.which("node"):
        pytest.skip("Node is not on PATH.")
    rng = random.Random(1)
    cases = [(puzzle, random_line(puzzle, rng)) for puzzle in rng.sample(list(shipped().values()), 1500)]
    sent = msgspec.json.encode([{"puzzle": whole_puzzle(puzzle), "line": line} for puzzle, line in cases])
    script = Path(__file__).with_name("judge_lines.js")
    answers = json.loads(subprocess.run(["node", script], input=sent, capture_output=True, check=True).stdout)
    assert answers == [servers_verdict(*case) for case in cases]
    kinds = Counter(answer.split()[0] for answer in answers)
    assert min(kinds["solved"], kinds["failed"], kinds["illegal"]) > 200

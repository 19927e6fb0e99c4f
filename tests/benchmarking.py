"""Runs the benchmarks at their smallest, to show that they still work. It judges no figure.

Most of those of load are left out, since a release measures them in full.

scripts/test tests/benchmarking.py
"""

import subprocess
import sys

import pytest

from tests.processes import ROOT, environment

LAST_WORDS = {
    "admin --games 2000": " ms",
    "backup --entries 2000": "restore",
    "boards --players 20000 --repeats 1": "| Home |",
    "foresight --deals 5 --mode spiderette-1": "| spiderette-1 | 5 |",
    "grading --deals 2 --bot-deals 1 --mode spiderette-1": '"deals": 1,',
    "history --games 2000": "2,000 games",
    "load faults --sqlite --players 8 --faults 14": '"faults": []',
    "player --deals 2 --mode spiderette-1": "Calibration in spiderette",
    "player_training spiderette --afresh --seconds 1 --weights {folder}/weights.npz": "decisions; won",
    "puzzles --attempts 100 --players 10": "| 9 to 12 |",
    "ratings --players 40 --days 7 --runs 1": "puppets",
    "review --games 1 --mode spiderette-1": "| spiderette-1 | 1 |",
    "solver budget --deals 2 --seconds 0.1 --modes spiderette-1": "spiderette-1",
    "solver par --deals 2 --seconds 0.1 --modes spiderette-1": "spiderette-1",
    "supply --only practice fair loop --seconds 4": "others' longest wait",
    "player_training.calibration spiderette --tables 300 --output {folder}/fitted.npz": "spiderette-4",
    "solver_training spiderette-1 thorough {folder}/own.npz --seconds 1 --output {folder}/out.npz": "10/10",
    "solver_training spiderette-1 direct {folder}/own.npz --seconds 1 --output {folder}/out.npz": "10/10",
    "table --seconds 1": "desktop, 1366×768",
    "year --players 2 --days 2": "MB after a year",
    "veteran --accounts 500 --games 200": "| Delete the account |",
}


@pytest.mark.parametrize("benchmark", LAST_WORDS)
def test_it_runs_to_its_end(benchmark, tmp_path):
    name, *options = benchmark.format(folder=tmp_path).split()
    env = environment(SPIDERETTE_DATA_DIR=tmp_path)
    if name == "boards":
        # It would otherwise keep its databases, and find them there the next time.
        env["TMPDIR"] = str(tmp_path)
    command = [sys.executable, "-m", f"benchmarks.{name}", *options]
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, timeout=900)
    # One that misses an aim exits with 1.
    assert "Traceback" not in done.stderr, done.stderr
    assert LAST_WORDS[benchmark] in done.stdout, done.stdout + done.stderr

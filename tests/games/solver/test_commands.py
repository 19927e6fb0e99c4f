import io
import json

import pytest
from django.core.management import CommandError, call_command

from games.deals.reading import position_in
from games.engine import MODES, parse_action
from games.solver.screening import numbered_deal, summary, wilson_interval
from games.solver.solving import Solution, Verdict
from tests.games.solver.endgames import wins
from tests.known_answers import named
from tests.processes import spiderette


def run(*arguments):
    call_command(*arguments, stdout=(out := io.StringIO()))
    return out.getvalue().splitlines()


def test_solve_answers_each_line_and_needs_no_database():
    cases = [named("spiderette-2 deal"), named("too few cards left to fill the columns")]
    lines = "".join(json.dumps({"position": case["position"]}) + "\n" for case in cases)
    done = spiderette("solve", "--seconds", "30", stdin=lines.encode(), DATABASE_URL="sqlite:////no/such/db")
    won, lost = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, done.stderr, won["verdict"]) == (0, "", "winnable")
    assert wins(position_in(cases[0]), map(parse_action, won["line"]))
    assert lost == {"verdict": "lost", "line": None, "seconds": lost["seconds"]}


def test_solve_names_the_line_of_a_bad_position(tmp_path):
    (tmp_path / "input").write_text('\n{"mode": "spider-4"}')
    with pytest.raises(CommandError, match=r'line 2: .*no "columns"'):
        run("solve", str(tmp_path / "input"))


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        *[("--seconds", value, "seconds above 0") for value in ("0", "-1", "nan", "inf", "soon")],
        ("--deals", "0", "whole number above 0"),
        ("--jobs", "1.5", "whole number above 0"),
        ("--mode", "klondike", "spiderette-4"),
        ("--unknown", "/no/such/folder/file", "Cannot write"),
    ],
)
def test_a_bad_option_is_refused_with_its_cause(option, value, cause):
    with pytest.raises(CommandError, match=cause):
        run("screen", "--mode", "spiderette-1", option, value)


def test_a_screening_depends_on_its_seed_and_not_on_its_jobs():
    def screened(seed, jobs):
        rows = run(
            "screen", "--mode=spiderette-1", "--deals=8", "--seconds=30", f"--seed={seed}", f"--jobs={jobs}"
        )
        return [row for row in rows[1:] if not row.startswith("seconds")]

    assert screened(5, 1) == screened(5, 2) != screened(6, 1)


def test_undecided_deals_are_saved_for_solve(tmp_path):
    rows = run(
        "screen", "--mode=spider-4", "--deals=2", "--seconds=1e-9", "--jobs=1", f"--unknown={tmp_path}/left"
    )
    saved = [position_in(json.loads(line)) for line in (tmp_path / "left").read_text().splitlines()]
    assert saved == [numbered_deal(MODES["spider-4"], 1, number) for number in range(2)]
    assert rows[3].split()[:3] == ["unknown", "2", "100.00%"]


def test_the_summary_counts_verdicts_times_and_moves():
    wins = [Solution(Verdict.WINNABLE, ("deal",) * moves, 0.1) for moves in (40, 50, 90)]
    rows = summary([*wins, Solution(Verdict.LOST, None, 0.2), Solution(Verdict.UNKNOWN, None, 1.0)])
    assert [row.split()[:3] for row in rows[:4]] == [
        ["winnable", "3", "60.00%"],
        ["lost", "1", "20.00%"],
        ["unknown", "1", "20.00%"],
        ["decided", "4", "80.00%"],
    ]
    assert "median 0.100, mean 0.300" in rows[4]
    assert "median 50, mean 60, 90th percentile 90" in rows[5]


def test_intervals_are_wilsons():
    assert wilson_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)

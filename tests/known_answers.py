"""The cases under `tests/cases/`, loaded."""

import json
from pathlib import Path


def load(name):
    lines = (Path(__file__).parent / "cases" / name).read_text().splitlines()
    return [json.loads(line) for line in lines]


RULES = load("rules.jsonl")
VERDICTS = load("verdicts.jsonl")


def named(name):
    return next(case for case in RULES + VERDICTS if case["name"] == name)


def winnable(mode):
    """A fresh deal of this mode and a line that wins it, as `(position, line)` in notation."""
    case = next(c for c in RULES if c["position"]["mode"] == mode and c["name"].endswith("game 1"))
    if case["expect"]["won"]:
        return case["position"], case["actions"]
    raise LookupError(f"No known win for {mode}.")

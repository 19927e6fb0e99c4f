"""Stored data opens whole: each release's sample site is restored, audited and used."""

import gzip
import json
from collections import defaultdict

import pytest

from tests.processes import Server, spiderette
from tests.promises.record import RELEASES, SECRET_KEY
from tests.servers import Postgres


def tables_in(backup):
    """A migration that reshapes a table must teach this function the old shape."""
    tables = defaultdict(list)
    with gzip.open(backup, "rt", encoding="utf-8") as lines:
        for line in map(json.loads, list(lines)[1:]):
            if isinstance(line, dict):
                heading = line
            else:
                tables[heading["table"]].append(dict(zip(heading["columns"], map(parsed, line), strict=True)))
    return tables


def parsed(value):
    """JSON columns are saved as text, whose keys PostgreSQL reorders."""
    return json.loads(value) if isinstance(value, str) and value.startswith(("{", "[")) else value


def expect_hidden_names(before, after):
    """The upgrade from 1.1 gives a pupil a new handle, and keeps their listed name as a supplied one."""
    pupils = {link["player_id"] for link in before.get("accounts_loginlink", ())}
    upgraded = {row["id"]: row for row in after["accounts_player"]}
    for row in before["accounts_player"]:
        if row["id"] in pupils and "supplied_name" not in row:
            new = upgraded[row["id"]]
            assert (new["supplied_name"], new["username"][:7]) == (row["display_name"], "Player-")
            row |= {name: new[name] for name in ("username", "name_key", "name_shape")} | {"display_name": ""}


def expect_one_backlog(before, after):
    """The upgrade from 1.1 moves waiting work into the backlog. The samples have only points to pay."""
    unpaid = {
        str(row["id"]) for row in before["leaderboards_board"] if row.pop("unpaid_from", None) is not None
    }
    assert unpaid <= {task["subject"] for task in after["backlog_task"] if task["chore"] == "points"}


def expect_renamed_models(before):
    renamed = {"bar": "clubban", "turnstile": "namedlock", "season": "seasontotals"}
    for row in before["django_content_type"]:
        row["model"] = renamed.get(row["model"], row["model"])


def expect_season_rules(before, after):
    """The upgrade from 1.1 moves each month's modes into the club's rules, and keeps its totals."""
    rules = sorted(after["clubs_seasonrules"], key=lambda row: row["since"])
    for row in before.pop("leaderboards_season", ()):
        row["since"] = row.pop("month")
        own = [each for each in rules if each["club_id"] == row["club_id"] and each["since"] <= row["since"]]
        assert (own[-1]["modes"], own[-1]["length"], own[-1]["best"]) == (row.pop("modes"), "month", None)
        before["leaderboards_seasontotals"].append(row)


def expect_one_inbox(before, after):
    """The upgrade from 1.1 puts messages in the inbox, which now also knows what answers were seen."""
    for row in before.get("races_challengelink", ()):
        row.pop("seen_at", None)
    told = {(row["kind"], row["subject"]) for row in after["notifications_notification"]}
    assert {("moderator_message", str(row["id"])) for row in before.get("moderation_message", ())} <= told


def holds(new, old):
    """Whether `new` says all that `old` did. A `message` is for people, and may be reworded."""
    if isinstance(old, dict):
        old = {name: value for name, value in old.items() if name != "message"}
        return isinstance(new, dict) and all(name in new and holds(new[name], old[name]) for name in old)
    if isinstance(old, list):
        return isinstance(new, list) and len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
@pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)
def test_a_released_site_opens_whole(release, database, tmp_path, launch, processes, connect):
    site = {
        "SPIDERETTE_DATA_DIR": tmp_path,
        "SPIDERETTE_SECRET_KEY": SECRET_KEY,
        "DATABASE_URL": launch(Postgres, fsync="off").url if database == "postgresql" else "",
    }
    for command in (("restore", release / "site.jsonl.gz"), ("backup", tmp_path / "again.gz"), ("audit",)):
        done = spiderette(*command, **site)
        assert done.returncode == 0, done.stdout + done.stderr

    before, after = tables_in(release / "site.jsonl.gz"), tables_in(tmp_path / "again.gz")
    assert len(before["games_entry"]) > 1000
    expect_hidden_names(before, after)
    expect_one_backlog(before, after)
    expect_renamed_models(before)
    expect_season_rules(before, after)
    expect_one_inbox(before, after)
    for table, rows in before.items():
        kept = {json.dumps([row[name] for name in rows[0]], sort_keys=True) for row in after[table]}
        assert {json.dumps(list(row.values()), sort_keys=True) for row in rows} <= kept, table

    visitor = json.loads((release / "visitor.json").read_text())
    processes.append(Server("--no-worker", **site))
    client = connect(processes[0], token=visitor["token"])
    for path, answer in visitor["answers"].items():
        assert holds(client.get(path).json(), answer), path
    assert client.post("tokens/", username=visitor["username"], password=visitor["password"]).is_success

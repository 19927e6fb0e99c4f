"""Work that was waiting when a 1.1 site was backed up is done after the upgrade."""

import gzip
import json

import pytest

from tests.processes import spiderette
from tests.promises.record import RELEASES, SECRET_KEY
from tests.promises.test_stored_data import tables_in
from tests.servers import Postgres

CHEAT, RIVAL, CLUB_MEMBER = 16, 10, 9


def rewrite(backup, copy, change):
    """Copies a backup, after `change` has edited its rows, which it is given by table."""
    with gzip.open(backup, "rt", encoding="utf-8") as lines:
        header, *rest = map(json.loads, lines)
    headings, tables = [], {}
    for line in rest:
        if isinstance(line, dict):
            headings.append(line)
            tables[line["table"]] = []
        else:
            tables[headings[-1]["table"]].append(dict(zip(headings[-1]["columns"], line, strict=True)))
    change(tables)
    with gzip.open(copy, "wt", encoding="utf-8") as lines:
        print(json.dumps(header), file=lines)
        for heading in headings:
            rows = tables[heading["table"]]
            for line in (
                heading | {"rows": len(rows)},
                *([row[name] for name in heading["columns"]] for row in rows),
            ):
                print(json.dumps(line), file=lines)


def find(rows, **fields):
    return next(row for row in rows if fields.items() <= row.items())


def leave_work_of_every_kind(tables):
    entrant = tables["tournaments_entrant"][0]
    entrant["points"] = 1
    tables["tournaments_rescoring"].append({"id": 1, "tournament_id": entrant["tournament_id"]})

    result = find(tables["leaderboards_clubresult"], player_id=CLUB_MEMBER)
    result["key"] += 1
    recount = {"id": 1, "player_id": CLUB_MEMBER, "since": "2026-12-01", "club_id": result["club_id"]}
    tables["clubs_recount"].append(recount)

    # This pass has been through every race, but has yet to write one rating.
    rating = tables["races_rating"][0]
    held_back = json.dumps({rating["player_id"]: [rating["mu"], rating["sigma"]]})
    rating["mu"] += 50
    rerating = {"id": 1, "mode": rating["mode"], "next_change": 18, "corrected": held_back}
    tables["races_rerating"].append(rerating)

    # A refund is being undone, and its rival has been noted.
    act = tables["moderation_act"][0]
    act["undone_at"] = act["at"]
    find(tables["accounts_player"], id=CHEAT).update(is_active=True, cheated=False)
    tables["moderation_sweep"].append({"id": 1, "act_id": act["id"], "last_game": None})
    rival = {"id": 1, "sweep_id": 1, "player_id": RIVAL, "mode": rating["mode"], "change_id": 17, "mu": 2000}
    tables["moderation_rival"].append(rival)


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_waiting_work_of_every_kind_is_done_after_the_upgrade(database, tmp_path, launch):
    site = {
        "SPIDERETTE_DATA_DIR": tmp_path,
        "SPIDERETTE_SECRET_KEY": SECRET_KEY,
        "DATABASE_URL": launch(Postgres, fsync="off").url if database == "postgresql" else "",
    }
    rewrite(RELEASES / "1.1.0" / "site.jsonl.gz", tmp_path / "before.gz", leave_work_of_every_kind)
    work = ("shell", "--command", "from tests.chores import work_off; work_off()")
    for command in (("restore", tmp_path / "before.gz"), work, ("audit",), ("backup", tmp_path / "after.gz")):
        done = spiderette(*command, **site)
        assert done.returncode == 0, done.stdout + done.stderr

    after = tables_in(tmp_path / "after.gz")
    assert {task["chore"] for task in after["backlog_task"]} <= {"points"}, (
        "the sample's last day may be open"
    )
    assert not find(after["games_game"], player_id=CHEAT)["voided"]
    told = find(after["moderation_message"], player_id=RIVAL, kind="refund_undone")
    assert told["details"]["points"] < -500, "it is measured from what had been noted"

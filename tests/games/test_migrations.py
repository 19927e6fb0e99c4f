"""Migrations that change rows, run on a throw-away site."""

import sqlite3
from contextlib import closing

from tests.processes import spiderette

DEAL_IN_1_0 = """
    INSERT INTO games_deal (mode, position, salt, commitment, line, shortened, difficulty, win_rate)
    VALUES ('spiderette-1', '{}', '', '', ?, 1, '', 0)
"""


def test_0002_marks_a_deal_without_a_line_as_a_players_own(tmp_path):
    def migrate(name):
        done = spiderette("migrate", "games", name, SPIDERETTE_DATA_DIR=tmp_path, DATABASE_URL="")
        assert done.returncode == 0, done.stderr

    migrate("0001")
    with closing(sqlite3.connect(tmp_path / "spiderette.sqlite3", isolation_level=None)) as database:
        database.executemany(DEAL_IN_1_0, [['["deal"]'], [None]])
        migrate("0002")
        origins = database.execute("SELECT line, origin FROM games_deal ORDER BY id").fetchall()
    assert origins == [('["deal"]', "pool"), (None, "player")]

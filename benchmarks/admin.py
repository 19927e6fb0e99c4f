"""How quickly the operator's admin answers on a large site.

    python -m benchmarks.admin [--games 1000000]

It fills a throw-away database: SQLite, or one beside `TEST_DATABASE_URL` on PostgreSQL.
"""

import argparse
import os
import statistics
import time
from typing import Any

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.db import connection  # noqa: E402
from django.db.models import Model  # noqa: E402
from django.test import Client  # noqa: E402

from accounts.models import Player  # noqa: E402
from tests import factories  # noqa: E402

REPEATS = 9


def multiply(row: Model, copies: int, **columns: str) -> None:
    """Copies a row inside the database. `columns` are SQL over the copy's number, `n`."""
    table, names = row._meta.db_table, [field.column for field in row._meta.concrete_fields]
    with connection.cursor() as cursor:
        cursor.execute(
            f"""INSERT INTO {table} ({", ".join(names)})
                WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {copies})
                SELECT {", ".join(columns.get(name, name) for name in names)}
                FROM numbers, {table} WHERE id = '{row.pk}'"""
        )
        cursor.execute("ANALYZE")


def populate(games: int) -> dict[str, str]:
    won, players = factories.win(factories.game()), games // 10
    name = "'member' || n"
    multiply(won.player, players, id="n + 100", username=name, name_key=name, name_shape=name)
    multiply(
        won,
        games,
        id="'game' || n",
        player_id=f"101 + n % {players}",
        created_at={
            "sqlite": "datetime(created_at, -n || ' seconds')",
            "postgresql": "created_at - n * interval '1 second'",
        }[connection.vendor],
        kind="CASE n % 3 WHEN 0 THEN 'race' WHEN 1 THEN 'daily' ELSE 'practice' END",
        suspicion="CASE WHEN n % 5000 = 0 THEN suspicion ELSE '' END",
        voided="n % 20000 = 0",
    )
    return {
        "newest games": "games/game/",
        "last page of games": "games/game/?p=20",
        "flagged games": "games/game/?state=flagged",
        "voided games": "games/game/?state=voided",
        "unfinished games": "games/game/?state=unfinished",
        "races": "games/game/?kind__exact=race",
        "a player's games": "games/game/?q=member77",
        "search by id": "games/game/?q=game77",
        "one game": f"games/game/{won.pk}/change/",
        "newest players": "accounts/player/",
        "part of a name": "accounts/player/?q=ber777",
        "a mode with no games": "games/game/?mode__exact=spider-4",
    }


def median_ms(client: Any, path: str) -> float:
    times = []
    for _ in range(REPEATS):
        began = time.perf_counter()
        assert client.get(f"/admin/{path}").status_code == 200, path
        times.append(time.perf_counter() - began)
    return 1000 * statistics.median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000)
    games = parser.parse_args().games
    real_name = connection.settings_dict["NAME"]
    connection.creation.create_test_db(verbosity=0, autoclobber=True, serialize=False)
    try:
        client = Client()
        client.force_login(Player.objects.create_superuser("admin"))
        for label, path in populate(games).items():
            print(f"{label:24}{median_ms(client, path):7.0f} ms", flush=True)
    finally:
        connection.creation.destroy_test_db(real_name, verbosity=0)


if __name__ == "__main__":
    main()

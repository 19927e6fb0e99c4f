"""Runs inside the site under test, and fills it with copies of one game that was really played."""

from django.db import connection, transaction
from django.test import Client

from accounts.models import Player
from games.engine import MODES
from games.models import Entry, Game
from tests import factories

PLAYERS = 1000
YEAR_SECONDS = 364 * 86_400


def populate(games: int) -> None:
    """Prints the heavy player's name and login cookie. Only their games get a log."""
    with transaction.atomic(), connection.cursor() as cursor:
        heavy = factories.account("heavy")
        others = Player.objects.bulk_create(Player(username=f"other{number}") for number in range(PLAYERS))
        model = factories.win(factories.game(heavy, "spiderette-4"))
        age = f"({games} - n) * {YEAR_SECONDS / games}"
        if connection.vendor == "sqlite":
            cursor.execute("PRAGMA cache_size = -500000")
            moment = f"datetime('now', -({age}) || ' seconds')"
        else:
            moment = f"now() - {age} * interval '1 second'"
        modes = " ".join(f"WHEN {number} THEN '{mode}'" for number, mode in enumerate(MODES))
        columns = {field.column: field.column for field in Game._meta.concrete_fields} | {
            "id": "'game' || (100000000000 + n)",
            "player_id": f"CASE n % 100 WHEN 0 THEN {heavy.pk} ELSE {others[0].pk} + n % {PLAYERS} END",
            "mode": f"CASE n / 100 % {len(MODES)} {modes} END",
            "status": "CASE WHEN n % 7 < 4 THEN 'won' ELSE 'resigned' END",
            "elapsed_ms": "100000 + n % 99991",
            **dict.fromkeys(("created_at", "starts_at", "ended_at"), moment),
        }
        table, log = Game._meta.db_table, Entry._meta.db_table
        cursor.execute(
            f"""WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {games})
            INSERT INTO {table} ({", ".join(columns)})
            SELECT {", ".join(columns.values())} FROM numbers, {table} WHERE id = '{model.pk}'"""
        )
        cursor.execute(
            f"""INSERT INTO {log} (game_id, seq, action, at_ms)
            SELECT game.id, entry.seq, action, at_ms FROM {table} AS game CROSS JOIN {log} AS entry
            WHERE game.player_id = {heavy.pk} AND game.id <> '{model.pk}' AND entry.game_id = '{model.pk}'"""
        )
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")
    client = Client()
    client.force_login(heavy)
    print(heavy.username, client.session.session_key)

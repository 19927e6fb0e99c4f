"""Fills an empty site for `benchmarks.boards`, inside the database, and prints what the benchmark must know.

Every player has a result on the last day, and on nine of the 90 days before it.
"""

import json
import sys
from datetime import date, timedelta

import django

django.setup()

from django.conf import settings  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.core.management.color import no_style  # noqa: E402
from django.db import connection, transaction  # noqa: E402
from django.db.models import Model  # noqa: E402
from django.test import Client  # noqa: E402

from accounts.models import Player  # noqa: E402
from benchmarks.boards_club import count_club, make_club  # noqa: E402
from daily import days  # noqa: E402
from daily.actions.challenges import prepare_challenge  # noqa: E402
from daily.models import Attempt  # noqa: E402
from games.models import Game  # noqa: E402
from games.results import FOR_PLACING, FOR_TURNING_UP, FOR_WINNING  # noqa: E402
from infra import clock  # noqa: E402
from leaderboards.boards import DAY_KINDS, PERIOD_KINDS, BoardName, lock_boards, streak_board  # noqa: E402
from leaderboards.models import Board, Row  # noqa: E402
from leaderboards.sections import rebuild_sections  # noqa: E402
from races.models import Rating  # noqa: E402
from tests import factories  # noqa: E402

MODE = "spiderette-1"
DAYS = 91
MAJOR = 1 << 32


def run(sql: str, values: list[object] | None = None) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)


def insert(model: type[Model], source: str, **columns: str) -> None:
    """`columns` are SQL over `source`; the other fields take their defaults."""
    rest = [f for f in model._meta.concrete_fields if f.column not in columns and not f.db_returning]
    names = ", ".join(f'"{name}"' for name in [*columns, *(field.column for field in rest)])
    selected = f"{', '.join(columns.values())}".replace("%", "%%") + ", %s" * len(rest)
    run(
        f"INSERT INTO {model._meta.db_table} ({names}) SELECT {selected} FROM {source.replace('%', '%%')}",
        [field.get_db_prep_save(field.get_default(), connection) for field in rest],
    )


def make_calendar(last: date) -> None:
    """A table of each day's challenge and boards."""
    kinds = (*DAY_KINDS, *PERIOD_KINDS)
    boards = ", ".join(f"{kind.name}_board bigint" for kind in kinds)
    run(f"CREATE TEMP TABLE calendar (ago bigint PRIMARY KEY, challenge bigint, deal bigint, {boards})")
    for ago in range(DAYS):
        day = last - timedelta(days=ago)
        factories.stock(MODE)
        challenge = prepare_challenge(day, MODE)
        names = [BoardName.covering(kind, MODE, day) for kind in kinds]
        row = [ago, challenge.pk, challenge.deal_id, *map(lock_boards(names).get, names)]
        run(f"INSERT INTO calendar VALUES ({', '.join(['%s'] * len(row))})", row)


def make_results(players: int) -> None:
    """Seven in ten are wins. A tenth of the others resigned at once, which makes long ties."""
    run(
        f"""CREATE TEMP TABLE numbers AS
            WITH RECURSIVE up(n) AS
              (SELECT CAST(1 AS bigint) UNION ALL SELECT n + 1 FROM up WHERE n < {players})
            SELECT n FROM up"""
    )
    run(
        f"""CREATE TEMP TABLE results AS
            SELECT *, ms + CASE WHEN won THEN -(score + 1) ELSE 100 - progress END * {MAJOR} AS place
            FROM (SELECT *, 900 - moves AS score FROM (
              SELECT player, ago, 'daily' || luck AS game, luck % 10 < 7 AS won, luck / 10 % 4 = 0 AS clean,
                45 + luck / 100 % 41 + luck / 10000 % 53 AS moves,
                CASE WHEN luck % 10 < 7 THEN 100 WHEN luck % 100 > 90 THEN 0
                     ELSE luck / 100 % 100 END AS progress,
                CASE WHEN luck % 10 >= 7 AND luck % 100 > 90 THEN 0
                     ELSE 60000 + luck / 7 % 900000 END AS ms
              FROM (SELECT n AS player, ago, (n * {DAYS} + ago) * 2654435761 % 4294967291 AS luck
                    FROM calendar CROSS JOIN numbers WHERE ago = 0 OR (ago - 1) / 9 = n % 10) AS pairs
            ) AS figures) AS scored"""
    )


def make_games(players: int, last: date, viewer: int) -> None:
    name = "'member' || n"
    insert(Player, "numbers", id="n", username=name, name_key=name, name_shape=name)

    def before_noon(minutes: str) -> str:
        if connection.vendor == "sqlite":
            return f"datetime('{last} 12:00', -({minutes}) || ' minutes')"
        return f"timestamptz '{last} 12:00Z' - ({minutes}) * interval '1 minute'"

    times = ("created_at", "starts_at", "ended_at", "deadline")
    insert(
        Game,
        "results JOIN calendar USING (ago)",
        id="game",
        player_id="player",
        deal_id="deal",
        mode=f"'{MODE}'",
        kind="'daily'",
        status="CASE WHEN won THEN 'won' ELSE 'resigned' END",
        runs="CASE WHEN won THEN 4 ELSE 0 END",
        is_clean="clean",
        elapsed_ms="ms",
        progress_ms="ms",
        **{figure: figure for figure in ("moves", "score", "progress")},
        **dict.fromkeys(times, before_noon("ago * 1440")),
    )
    insert(
        Attempt,
        "results JOIN calendar USING (ago)",
        game_id="game",
        challenge_id="challenge",
        player_id="player",
    )
    insert(
        Game,
        f"numbers CROSS JOIN calendar WHERE ago = 0 AND n <= {players // 10}",
        id="'practice' || n",
        player_id=str(viewer),
        deal_id="deal",
        mode=f"'{MODE}'",
        status="CASE WHEN n % 3 = 0 THEN 'won' ELSE 'resigned' END",
        **dict.fromkeys(("score", "progress", "runs"), "0"),
        **dict.fromkeys(times, before_noon("n * 13")),
    )


def make_boards() -> None:
    own = {"player_id": "player", "game_id": "game"}
    days_results = "results JOIN calendar USING (ago)"
    run(
        f"""CREATE TEMP TABLE paid AS SELECT ago, player, game, place,
              {FOR_TURNING_UP} + CASE WHEN won THEN {FOR_WINNING} ELSE 0 END
              + {FOR_PLACING} * (RANK() OVER (PARTITION BY ago ORDER BY place DESC) - 1)
                / (COUNT(*) OVER (PARTITION BY ago) - 1) AS due
            FROM results"""
    )
    insert(Row, "paid JOIN calendar USING (ago)", board_id="score_board", key="place", points="due", **own)
    insert(Row, f"{days_results} WHERE won", board_id="time_board", key=f"ms * {MAJOR} + moves", **own)
    insert(Row, f"{days_results} WHERE clean", board_id="clean_board", key="place", **own)
    for board in (f"{kind.name}_board" for kind in PERIOD_KINDS):
        source = f"paid JOIN calendar USING (ago) GROUP BY {board}, player"
        insert(
            Row,
            source,
            board_id=board,
            player_id="player",
            key="-SUM(due)",
            points="SUM(due)",
            days="COUNT(*)",
        )
    lengths = """(SELECT player, COUNT(*) AS length FROM (
                    SELECT player, ago - ROW_NUMBER() OVER (PARTITION BY player ORDER BY ago) AS streak
                    FROM results WHERE won
                  ) AS wins GROUP BY player, streak) AS streaks GROUP BY player"""
    board_id = str(lock_boards([streak_board(False)])[streak_board(False)])
    insert(Row, lengths, board_id=board_id, player_id="player", key="-MAX(length)", days="MAX(length)")


def make_ratings() -> None:
    """Lists every player in one mode. The club's members have their ratings already."""
    insert(
        Rating,
        f"numbers WHERE n NOT IN (SELECT player_id FROM {Rating._meta.db_table})",
        player_id="n",
        mode=f"'{MODE}'",
        mu="1000 + n * 7919 % 100000 / 100.0",
        sigma="80",
        races="9",
    )
    Rating.objects.update(rivals=9, raced_at=clock.now())


def main(players: int) -> None:
    call_command("migrate", verbosity=0)
    last = clock.today() - 2 * days.DAY
    # Checking foreign keys row by row would take most of the time.
    if connection.vendor == "sqlite":
        for pragma in ("foreign_keys = OFF", "cache_size = -1000000", "temp_store = MEMORY"):
            run(f"PRAGMA {pragma}")
    else:
        run("SET session_replication_role = replica; SET work_mem = '256MB'")
    with transaction.atomic():
        make_calendar(last)
        make_results(players)
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT player FROM results WHERE ago = 0 AND won AND clean ORDER BY place DESC, 1"
            )
            (viewer,) = cursor.fetchone()
        make_games(players, last, viewer)
        make_boards()
        for statement in connection.ops.sequence_reset_sql(no_style(), [Player]):
            run(statement)
        club = make_club(viewer, founded=last - DAYS * days.DAY)
        make_ratings()
    if connection.vendor == "postgresql":
        run("ANALYZE")
    with transaction.atomic():
        count_club(club["club"])
    if connection.vendor == "postgresql":
        run("VACUUM ANALYZE")
    with transaction.atomic():
        for board_id in Board.objects.values_list("pk", flat=True):
            rebuild_sections(board_id)
    browser = Client()
    browser.force_login(Player.objects.get(pk=viewer))
    cookie = settings.SESSION_COOKIE_NAME
    print(json.dumps(club | {"day": str(last), "cookie": f"{cookie}={browser.cookies[cookie].value}"}))


if __name__ == "__main__":
    main(int(sys.argv[1]))

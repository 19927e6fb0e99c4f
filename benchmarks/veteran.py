"""Whether anything grows with a large site or with a player's long past.

    python -m benchmarks.veteran [--accounts 50000] [--games 20000] [--only WORD]

It fills a throw-away database: SQLite, or one beside `TEST_DATABASE_URL` on PostgreSQL. It times the
veteran's pages, and then each change to them, while another player makes moves on a real server.
"""

import argparse
import gc
import os
import statistics
import sys
import threading
import time
from itertools import cycle

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.db import connection  # noqa: E402
from django.test import Client as Browser  # noqa: E402

from accounts.credentials.tokens import issue_token  # noqa: E402
from accounts.models import Player  # noqa: E402
from backlog.chores import waiting  # noqa: E402
from backlog.jobs import REST_SECONDS, work_off_backlog  # noqa: E402
from benchmarks.veteran_fill import MODE, fill  # noqa: E402
from clubs.actions.recounts import recount_everywhere  # noqa: E402
from games.play.quiet import record_uptime  # noqa: E402
from moderation.models import Act  # noqa: E402
from tests import factories  # noqa: E402
from tests.chores import work_off  # noqa: E402
from tests.clients import Client  # noqa: E402
from tests.clubs.scenes import club_of  # noqa: E402
from tests.processes import Server, shared_database_url  # noqa: E402
from workflows.deleting import delete_account  # noqa: E402
from workflows.merging import merge_guest  # noqa: E402
from workflows.moderating import act_on, lift_ban  # noqa: E402
from workflows.naming import change_handle, set_display_name  # noqa: E402

REPEATS = 5
MOST_BOARD_MS, MOST_WAIT_MS, MOST_SECONDS = 50, 250, 120
BEFORE_THE_REFUND = ("Ban", "Lift the ban")
"""These leave every day's points to be paid again. To save time, that is done once, with the refund."""


class Mover(threading.Thread):
    """Another player, who makes twenty moves a second and notes how long each waits for its answer."""

    def __init__(self, server):
        super().__init__(daemon=True)
        game = factories.game()
        self.table = Client(server.url, issue_token(game.player, "Benchmark")).table(game.pk)
        self.actions, self.waits, self.stop = cycle([game.deal.line[0], "undo"]), [], threading.Event()
        self.start()

    def run(self):
        while not self.stop.wait(0.05):
            began = time.perf_counter()
            stored = self.table.act(next(self.actions))["type"] == "state"
            self.waits.append(1000 * (time.perf_counter() - began) if stored else float("inf"))

    def longest_wait(self):
        time.sleep(0.1)
        self.stop.set()
        self.join()
        self.table.close()
        return max(self.waits)


def cpu_ms(call):
    times = []
    for _ in range(REPEATS):
        began = time.process_time()
        call()
        times.append(1000 * (time.process_time() - began))
    return statistics.median(times)


def reads(veteran, club, chief, accounts):
    def visit(player, path, *, first_part_only=False):
        browser = Browser()
        browser.force_login(player)

        def read():
            answer = browser.get(path)
            assert answer.status_code == 200, path
            if first_part_only:
                next(iter(answer))

        return read

    ratings = f"/leaderboards/ratings/{MODE}/"
    return {
        "Ratings board, first page": visit(veteran, ratings),
        "Ratings board, last page": visit(veteran, f"{ratings}?page={accounts // 50}"),
        "Home": visit(veteran, "/"),
        "Daily": visit(veteran, "/daily/"),
        "Races": visit(veteran, "/races/"),
        "Club": visit(veteran, club.get_absolute_url()),
        "Profile": visit(veteran, "/players/veteran/"),
        "History": visit(veteran, "/history/"),
        "History with no match": visit(veteran, "/history/?outcome=expired"),
        "A won game": visit(
            veteran, veteran.games.filter(kind="practice").latest("created_at").get_absolute_url()
        ),
        "Export, first part": visit(veteran, "/api/v1/me/export/jsonl/", first_part_only=True),
        "Admin: the player": visit(chief, f"/admin/accounts/player/{veteran.pk}/change/"),
        "Admin: their games": visit(chief, "/admin/games/game/?q=veteran"),
        "Admin: their races": visit(chief, "/admin/races/race/?q=veteran"),
        "Admin: all races": visit(chief, "/admin/races/race/"),
        "The record of uptime": record_uptime,
    }


def changes(veteran, guest, chief):
    pupils = [f"Pupil {chr(0x4E00 + number)}{chr(0x5E00 + number)}" for number in range(200)]
    return {
        "Change the display name": lambda: set_display_name(veteran, "Vera"),
        "Change the handle": lambda: change_handle(veteran, "vera"),
        "A class sheet of 200": lambda: factories.class_sheet(club_of(chief), pupils),
        "Merge a guest": lambda: merge_guest(guest, factories.account()),
        "Ban": lambda: act_on(Act.Kind.BAN, chief, player=veteran),
        "Lift the ban": lambda: lift_ban(veteran, chief),
        "Ban and refund": lambda: act_on(Act.Kind.REFUND, chief, player=veteran),
        "Delete the account": lambda: delete_account(veteran),
    }


def more_than_points_wait():
    return any(each.subjects for chore, each in waiting().items() if chore != "points")


def measure(options, server):
    """Prints two tables, and returns whether every aim is met."""
    veteran, club, guest = fill(options.accounts, options.games)
    recount_everywhere(veteran.pk)
    work_off()
    chief, met = Player.objects.create_superuser("chief"), True

    def chosen(rows):
        return [(label, call) for label, call in rows.items() if options.only.lower() in label.lower()]

    print("| Read | CPU, ms |\n|---|---|")
    for label, read in chosen(reads(veteran, club, chief, options.accounts)):
        print(f"| {label} | {(ms := cpu_ms(read)):.0f} |", flush=True)
        met &= ms <= MOST_BOARD_MS or "board" not in label
    gc.collect()
    gc.freeze()  # As the worker and the server do.
    print("\n| Change | The request, ms | With the backlog, s | Its CPU, s | A move's longest wait, ms |")
    print("|---" * 5 + "|")
    for label, change in chosen(changes(veteran, guest, chief)):
        mover, began, cpu = Mover(server), time.perf_counter(), time.thread_time()
        change()
        request_ms = 1000 * (time.perf_counter() - began)
        while work_off_backlog() and (label not in BEFORE_THE_REFUND or more_than_points_wait()):
            time.sleep(REST_SECONDS)
        seconds, cpu, wait = time.perf_counter() - began, time.thread_time() - cpu, mover.longest_wait()
        print(f"| {label} | {request_ms:.0f} | {seconds:.1f} | {cpu:.1f} | {wait:.0f} |", flush=True)
        met &= wait <= MOST_WAIT_MS and seconds <= MOST_SECONDS
    return met


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--accounts", type=int, default=50_000)
    parser.add_argument("--games", type=int, default=20_000, help="Of the veteran. A quarter are ranked.")
    parser.add_argument("--only", default="", help="Measure the rows whose label holds this word.")
    options, real_name = parser.parse_args(), connection.settings_dict["NAME"]
    connection.creation.create_test_db(verbosity=0, autoclobber=True, serialize=False)
    server = Server("--no-worker", "--no-migrate", DATABASE_URL=shared_database_url())
    try:
        met = measure(options, server)
    finally:
        server.stop()
        connection.creation.destroy_test_db(real_name, verbosity=0)
    if not met:
        sys.exit(
            f"Over {MOST_BOARD_MS} ms for a board, {MOST_WAIT_MS} ms for a move, or {MOST_SECONDS} s in all."
        )


if __name__ == "__main__":
    main()

"""Fills an empty site for `benchmarks.veteran`, past the ORM, which would take minutes."""

import random
from collections import Counter
from datetime import timedelta
from itertools import chain

from django.core.management.color import no_style
from django.db import connection, transaction

from accounts.models import Player
from clubs.models import Membership
from daily import days
from daily.models import Attempt, Challenge
from games.engine import MODES
from games.models import Deal, Entry
from games.play.state import log_of
from games.results import key_by_score, points_for
from infra import clock
from leaderboards.boards import PERIOD_KINDS, BoardName, Kind, keys_of, lock_boards
from leaderboards.models import Row, Section
from leaderboards.sections import TOP
from races.models import Race, Rating, RatingChange, Seat
from spiderette_site.backups.tables import BackupTable
from tests import factories
from tests.clubs.scenes import club_of

MODE = "spiderette-1"
SHARE_OF_EACH_RANKED_KIND = 0.13
RIVALS_A_DAY = 4
_chance = random.Random(1)


def insert(like, rows):
    """Inserts copies of the object `like`. Each row is a dict of the columns that differ."""
    table, rows = BackupTable(type(like)), iter(rows)
    first = next(rows)
    prepare = {name: field.get_db_prep_save for name, field in table.fields.items()}
    same = {
        name: prepare[name](field.pre_save(like, True), connection) for name, field in table.fields.items()
    }
    same = {name: value for name, value in same.items() if name not in first and name != "id"}
    same = {name: value for name, value in same.items() if not hasattr(value, "as_sql")}
    times = [name for name, value in first.items() if hasattr(value, "isoformat")]
    values = (
        [*same.values(), *(row | {name: prepare[name](row[name], connection) for name in times}).values()]
        for row in chain([first], rows)
    )
    columns = ", ".join(f'"{name}"' for name in (*same, *first))
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {table.name} ({columns}) FROM STDIN") as copy:
                for row in values:
                    copy.write_row(row)
        else:
            marks = ", ".join(["%s"] * (len(same) + len(first)))
            cursor.executemany(f"INSERT INTO {table.name} ({columns}) VALUES ({marks})", values)


def game_row(game_id, player_id, at, **columns):
    return {"id": game_id, "player_id": player_id, "created_at": at, "ended_at": at, **columns}


def practise(model, player, count, *, with_logs):
    ids = [f"p{player.pk}x{number}" for number in range(count)]
    insert(model, (game_row(pk, player.pk, factories.ago(minutes=40 * n)) for n, pk in enumerate(ids, 1)))
    if with_logs:
        log = log_of(model)
        insert(
            Entry(at_ms=0),
            ({"game_id": pk, "seq": each.seq, "action": each.action} for pk in ids for each in log),
        )


def play_dailies(model, veteran, others, count):
    """All six modes on each day. The veteran is among a few winners, and all points have been paid."""
    modes, first = list(MODES), 1000
    names = [
        BoardName(Kind.SCORE, modes[n % 6], clock.today() - (2 + n // 6) * days.DAY) for n in range(count)
    ][::-1]
    insert(model.deal, ({"id": first + n, "mode": each.mode} for n, each in enumerate(names)))
    insert(
        Challenge(),
        (
            {"id": first + n, "deal_id": first + n, "mode": each.mode, "date": each.start}
            for n, each in enumerate(names)
        ),
    )
    games, attempts, rows, points, played = [], [], [], Counter(), Counter()
    for number, name in enumerate(names, first):
        field = [veteran.pk, *_chance.sample(others, RIVALS_A_DAY)]
        for place, player_id in enumerate(field):
            pk, model.elapsed_ms = f"d{number}x{place}", 100_000 + place
            at, due = (
                days.opens_at(name.start),
                points_for(key_by_score(model), RIVALS_A_DAY - place, len(field)),
            )
            games.append(
                game_row(
                    pk,
                    player_id,
                    at,
                    kind="daily",
                    deal_id=number,
                    mode=name.mode,
                    elapsed_ms=model.elapsed_ms,
                )
            )
            attempts.append({"game_id": pk, "challenge_id": number, "player_id": player_id})
            for kind, key in keys_of(model).items():
                rows.append((name._replace(kind=kind), player_id, pk, key, due * (kind == Kind.SCORE), 0))
            for kind in PERIOD_KINDS:
                points[total := (BoardName.covering(kind, name.mode, name.start), player_id)] += due
                played[total] += 1
    rows += [(*total, None, -due, due, played[total]) for total, due in points.items()]
    sizes = Counter(row[0] for row in rows)
    boards, columns = lock_boards(sizes), ("board_id", "player_id", "game_id", "key", "points", "days")
    insert(model, games)
    insert(Attempt(), attempts)
    insert(Row(), (dict(zip(columns, (boards[name], *rest), strict=True)) for name, *rest in rows))
    insert(
        Section(key=TOP[0], tiebreak=TOP[1]),
        ({"board_id": boards[name], "size": size} for name, size in sizes.items()),
    )
    club = club_of(veteran, *Player.objects.filter(pk__in=others[:20]))
    Membership.objects.filter(club=club).update(joined_on=names[0].start)
    return club


def race(model, veteran, others, count):
    """Every account has a rating and a rated race, and the veteran's races lie among those."""
    pairs = [
        *zip(others[::2], others[1::2], strict=False),
        *((veteran.pk, _chance.choice(others)) for _ in range(count)),
    ]
    _chance.shuffle(pairs)
    times = [clock.now() - timedelta(minutes=len(pairs) - number) for number in range(len(pairs))]
    seats = [
        (2 * n + place, n, place, player_id)
        for n, pair in enumerate(pairs)
        for place, player_id in enumerate(pair, 1)
    ]
    races = Counter(chain.from_iterable(pairs))
    rating = Rating(mode=MODE, sigma=80, rivals=15, raced_at=clock.now())
    insert(
        rating,
        ({"id": pk, "player_id": pk, "mu": _chance.gauss(1500, 200), "races": 5 + races[pk]} for pk in races),
    )
    like = Race(mode=MODE, time_limit=900, rated=True, deal=model.deal)
    moments = ("created_at", "starts_at", "deadline", "ended_at")
    insert(
        like, ({"id": f"r{n}", "series": f"r{n}", **dict.fromkeys(moments, at)} for n, at in enumerate(times))
    )
    insert(
        model,
        (
            game_row(f"r{pk}", player_id, times[n], kind="race", room=f"r{n}", elapsed_ms=place)
            for pk, n, place, player_id in seats
        ),
    )
    insert(
        Seat(rated=True),
        (
            {
                "id": pk,
                "race_id": f"r{n}",
                "number": place,
                "rank": place,
                "player_id": player_id,
                "game_id": f"r{pk}",
            }
            for pk, n, place, player_id in seats
        ),
    )
    change = RatingChange(
        mu_before=1500, sigma_before=250, mu=1500, sigma=250, counted=True, newcomer=False, rivals=15
    )
    insert(change, ({"id": pk, "seat_id": pk, "rating_id": player_id} for pk, _, _, player_id in seats))


def fill(accounts, games):
    """Returns the veteran, their club, and a guest with as many games."""
    model = factories.win(factories.game())
    veteran, guest, ranked = (
        factories.account("veteran"),
        factories.guest(),
        int(games * SHARE_OF_EACH_RANKED_KIND),
    )
    Deal.objects.update(sealed_until=factories.ago(days=1))
    model.deal.refresh_from_db()
    others = list(range(100, 100 + accounts))
    with connection.constraint_checks_disabled(), transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET LOCAL session_replication_role = replica")
        names = ("username", "name_key", "name_shape")
        insert(model.player, ({"id": pk, **dict.fromkeys(names, f"member{pk}")} for pk in others))
        practise(model, veteran, games - 2 * ranked, with_logs=True)
        practise(model, guest, games, with_logs=False)
        race(model, veteran, others, ranked)
        club = play_dailies(model, veteran, others, ranked)
        for statement in connection.ops.sequence_reset_sql(
            no_style(), [Player, Deal, Challenge, Seat, Rating, RatingChange]
        ):
            cursor.execute(statement)
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")
    return veteran, club, guest

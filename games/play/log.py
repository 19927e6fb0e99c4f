"""Stores log entries, and with them the figures on the game's row."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cache
from typing import NamedTuple

import msgspec
from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper
from django.db.models import F

from games.engine import Status
from games.models import Deal, Entry, Game, GameQuerySet
from games.play.flags import reason_to_flag
from games.play.state import Event, State
from infra import clock

GAMES_TOPIC = "games"
COMPETITIONS_TOPIC = "competitions"
"""Notified with `Game.competition` at every entry."""

FIGURES = {
    "seq": "integer",
    "status": "text",
    "moves": "integer",
    "score": "integer",
    "progress": "integer",
    "progress_ms": "bigint",
    "runs": "integer",
    "is_clean": "boolean",
    "assisted": "boolean",
    "elapsed_ms": "bigint",
}
"""The columns of `Game` that repeat the log, with their SQL types."""

# Games are locked in the order of their ids, here as everywhere else.
_LOCK = "ORDER BY game.id FOR NO KEY UPDATE OF game"


def figures(state: State) -> tuple[object, ...]:
    """Returns the values of the `FIGURES` columns for a state, in order."""
    play = state.play
    return (
        state.seq,
        play.status.value,
        play.moves,
        play.score,
        play.progress,
        state.progress_ms,
        len(play.position.runs),
        state.clean,
        state.assisted,
        state.at_ms,
    )


class Step(NamedTuple):
    """An entry to be stored, and the state that it leads to."""

    game: Game
    action: str
    state: State


@transaction.atomic
def store_on_one_deal(steps: Sequence[Step], *, skip_locked: bool = False) -> list[Game]:
    """Stores steps of games on one deal, with the results of any that end. Returns the games stored."""
    lock_deals(steps[0].game.deal_id)
    if not (stored := append(steps, skip_locked=skip_locked)):
        return []
    games = list(Game.objects.select_related("player").filter(pk__in=stored))
    deal = Deal.objects.get(pk=steps[0].game.deal_id)
    ended: defaultdict[tuple[str, str], list[Game]] = defaultdict(list)
    for game in games:
        game.deal = deal
        if game.finished:
            game.ended_at = game.starts_at + timedelta(milliseconds=game.elapsed_ms)
            game.suspicion = reason_to_flag(game)
            ended[game.kind, game.competition].append(game)
    Game.objects.bulk_update([game for game in games if game.finished], ["ended_at", "suspicion"])
    for together in ended.values():
        together[0].policy.after_endings(together)
    return games


def store_expiries(games: GameQuerySet) -> list[str]:
    """Ends these unfinished games of one locked deal at their deadlines, and returns their ids.

    It needs no replay, so it also ends a game whose log or deal cannot be read.
    """
    rows = games.order_by("pk").select_for_update(no_key=True)
    entries: list[Entry] = []
    together: defaultdict[tuple[datetime, int], list[str]] = defaultdict(list)
    for pk, seq, starts_at, deadline, at_ms in rows.values_list(
        "pk", "seq", "starts_at", "deadline", "elapsed_ms"
    ):
        at_ms = max(at_ms, clock.ms_between(starts_at, deadline))
        entries.append(Entry(game_id=pk, seq=seq + 1, action=Event.EXPIRE.value, at_ms=at_ms))
        together[starts_at, at_ms].append(pk)
    Entry.objects.bulk_create(entries)
    for (starts_at, at_ms), ids in together.items():
        Game.objects.filter(pk__in=ids).update(
            seq=F("seq") + 1,
            status=Status.EXPIRED.value,
            elapsed_ms=at_ms,
            ended_at=starts_at + timedelta(milliseconds=at_ms),
        )
    return [entry.game_id for entry in entries]


def lock_deals(*deal_ids: int) -> None:
    """Locks deals, so that endings on each take turns. Call it before locking their games."""
    if connection.features.has_select_for_update:
        list(Deal.objects.filter(pk__in=deal_ids).order_by("pk").select_for_update(no_key=True).values("pk"))


def append(steps: Sequence[Step], *, skip_locked: bool = False) -> set[str]:
    """Stores steps of different games in the caller's transaction, and returns the ids of those stored.

    A step is left out when another tab or server took its `seq`, or its game's deadline has passed; with
    `skip_locked`, also when another transaction holds its game. The batch travels as one JSON value and the
    answer as one row, since every row and parameter costs Python time and a wait for the GIL.
    """
    select, update, insert = _statements(connection.vendor, _LOCK + " SKIP LOCKED" * skip_locked)
    rows = _rows(steps)
    with connection.cursor() as cursor:
        current = _games_in_step(cursor, select, rows)
        if current:
            batch = _as_json([row for row in rows if row[0] in current])
            cursor.execute(update, [batch])
            cursor.execute(insert, [batch])
    return current


def blocked_by_lock(steps: Sequence[Step]) -> set[str]:
    """Returns the ids of the games whose steps `append` left out only because of a lock."""
    if not steps or not connection.features.has_select_for_update:
        return set()
    select, _, _ = _statements(connection.vendor, "")
    with connection.cursor() as cursor:
        return _games_in_step(cursor, select, _rows(steps))


def _rows(steps: Sequence[Step]) -> list[tuple[object, ...]]:
    return [(step.game.pk, step.action, *figures(step.state)) for step in steps]


def _games_in_step(cursor: CursorWrapper, select: str, rows: Sequence[tuple[object, ...]]) -> set[str]:
    cursor.execute(select, [_as_json(rows), connection.ops.adapt_datetimefield_value(clock.now())])
    return set((cursor.fetchone()[0] or "").split())


def _as_json(rows: Sequence[tuple[object, ...]]) -> str:
    return msgspec.json.encode(rows).decode()


@cache
def _statements(vendor: str, lock: str) -> tuple[str, str, str]:
    columns = enumerate({"id": "text", "action": "text", **FIGURES}.items())
    if vendor == "postgresql":
        fields = ", ".join(f"(value ->> {index})::{kind} AS {name}" for index, (name, kind) in columns)
        step = f"(SELECT {fields} FROM json_array_elements(%s::json)) AS step"
        joined = "string_agg"
    else:
        fields = ", ".join(f"json_extract(value, '$[{index}]') AS {name}" for index, (name, _) in columns)
        step = f"(SELECT {fields} FROM json_each(%s)) AS step"
        joined, lock = "group_concat", ""
    games, entries = Game._meta.db_table, Entry._meta.db_table
    return (
        f"""SELECT {joined}(id, ' ') FROM (
              SELECT game.id FROM {step} CROSS JOIN {games} AS game
              WHERE game.id = step.id AND game.seq = step.seq - 1 AND game.status = 'playing'
                AND game.deadline > %s {lock}
            ) AS open_games""",
        f"""UPDATE {games} SET {", ".join(f"{name} = step.{name}" for name in FIGURES)}
            FROM {step} WHERE {games}.id = step.id""",
        f"INSERT INTO {entries} (game_id, seq, action, at_ms) SELECT id, seq, action, elapsed_ms FROM {step}",
    )

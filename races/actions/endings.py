"""Starts a race's closing clock, ends the race, and stores its ranks."""

from collections import Counter
from datetime import datetime
from itertools import groupby

from django.db import transaction

from games.engine import Status
from games.models import Game
from games.play.endings import bring_deadline_forward, expire_if_overdue, seal_until
from games.play.log import COMPETITIONS_TOPIC
from infra import clock
from infra.realtime.notify import notify
from races.actions.locks import lock_race, lock_started
from races.actions.seating import notify_viewers
from races.models import Race, Seat
from races.ratings.actions import correct_from, rate
from races.snapshots import CLOSING_TIME, Snapshot, read_snapshot


def is_overdue(snapshot: Snapshot, now: datetime) -> bool:
    if snapshot.deadline is None or snapshot.ended_at is not None:
        return False
    # A live win moves the deadline in its own transaction. Nothing happens when a recording wins.
    recorded = any(seat.recording for seat in snapshot.seats)
    return snapshot.deadline <= now or (
        recorded and snapshot.earlier_deadline(snapshot.figures(now)) is not None
    )


def end_if_overdue(race_id: str) -> None:
    """Expires a race's overdue games. The last of them to end ends the race."""
    end_if_done(race_id)
    for game in Game.objects.overdue().filter(seat__race=race_id):
        expire_if_overdue(game)


@transaction.atomic
def end_if_done(race_id: str) -> None:
    """Start the closing clock if somebody has won, and end the race if everybody is done."""
    race, now = lock_started(race_id), clock.now()
    if race.ended_at is not None:
        return
    snapshot = read_snapshot(race)
    games = Game.objects.filter(seat__race=race)
    game_ids = [seat.game_id for seat in snapshot.seats if seat.game_id]
    over = not games.unfinished().exists()
    # Once the live players are done, a recording's result need not be waited for.
    figures = (snapshot._replace(ended_at=now) if over else snapshot).figures(now)
    if deadline := snapshot.earlier_deadline(figures):
        race.deadline = deadline
        bring_deadline_forward(game_ids, deadline)
    elif not over:
        return
    assert race.deal is not None
    assert race.deadline is not None
    if over:
        race.ended_at, race.code = min(now, race.deadline), ""
    race.save(update_fields=["deadline", "ended_at", "code"])
    if not race.borrows_its_deal:
        seal_until(race.deal, race.ended_at or race.deadline, game_ids)
    if over:
        _store_ranks(race)
        rate(race)
    notify_viewers(race)


def follow_game(game: Game) -> None:
    """One of a race's games has ended, or has been voided or restored. Its deal is locked."""
    first_win = game.status == Status.WON and game.ended_at and game.ended_at + CLOSING_TIME < game.deadline
    if not first_win and Game.objects.unfinished().filter(seat__race=game.competition).exists():
        # Most endings change nothing here, and on SQLite everyone's moves wait for this transaction.
        return
    race = lock_race(game.competition)
    if race.ended_at is None:
        end_if_done(race.pk)
    else:
        _store_ranks(race)
        correct_from(race)


def _store_ranks(race: Race) -> None:
    snapshot = read_snapshot(race)
    for seat, rank in zip(snapshot.seats, snapshot.ranks(snapshot.figures(clock.now())), strict=True):
        if seat.rank != rank:
            Seat.objects.filter(pk=seat.pk).update(rank=rank)
    count_tallies(race.series)


def count_tallies(series: str) -> None:
    """A first place counts when somebody came behind it."""
    seats = Seat.objects.filter(race__series=series).select_related("race").defer("recording")
    firsts: Counter[tuple[int, str]] = Counter()
    for race, together in groupby(seats.order_by("race__created_at", "race"), key=lambda seat: seat.race):
        field = list(together)
        if not race.voided and any(seat.rank != 1 for seat in field):
            firsts.update((seat.player_id, seat.role) for seat in field if seat.rank == 1)
        for seat in field:
            if seat.tally != (tally := firsts[seat.player_id, seat.role]):
                Seat.objects.filter(pk=seat.pk).update(tally=tally)
                notify(COMPETITIONS_TOPIC, race.pk)

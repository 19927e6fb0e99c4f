"""Starts a race's closing clock, ends the race, and stores its ranks."""

from collections import Counter
from datetime import datetime
from itertools import groupby

from django.db import transaction

from accounts.models import Player
from games.engine import Status
from games.models import Game
from games.play.endings import bring_deadline_forward, expire_if_overdue, seal_until
from games.play.log import COMPETITIONS_TOPIC
from infra import clock
from infra.locks import lock
from infra.realtime.notify import notify
from races.actions.seating import is_seated, not_seated, notify_viewers
from races.models import Race, Seat
from races.ratings.actions import rate
from races.ratings.corrections import correct_from
from races.snapshots import CLOSING_TIME, Snapshot, read_snapshot, read_snapshots


def is_overdue(snapshot: Snapshot, now: datetime) -> bool:
    if snapshot.deadline is None or snapshot.ended_at is not None:
        return False
    return snapshot.deadline <= now or snapshot.quiet.is_over(now) or bool(snapshot.closes_after_bot_at(now))


@transaction.atomic
def end_if_overdue(race_id: str) -> None:
    """Expires the games of a race that is out of time or has gone quiet. The last of them ends the race.

    It also starts the closing clock once a bot has won.
    """
    race = Race.objects.lock(race_id, with_games=True)
    now = clock.now()
    snapshot = read_snapshot(race)
    if snapshot.quiet.is_over(now):
        close_at(race, now)
    elif closes_at := snapshot.closes_after_bot_at(now):
        # If nobody looked in time, moves may have been stored since then.
        close_at(race, max(closes_at, now))
    for game in Game.objects.overdue().filter(seat__race=race):
        expire_if_overdue(game)
    end_if_done(race_id)


@transaction.atomic
def say_still_here(race_id: str, player: Player) -> None:
    """Puts off the quiet ending, as an action would. From anyone who is done, it changes nothing."""
    race = Race.objects.lock(race_id)
    if not is_seated(race, player):
        raise not_seated()
    if Game.objects.unfinished().filter(seat__race=race, player=player).exists():
        Race.objects.filter(pk=race.pk).update(still_here_at=clock.now())
        notify_viewers(race)


def _one_still_playing(race_id: str) -> bool:
    return Game.objects.unfinished().filter(seat__race=race_id).exists()


def end_if_done(race_id: str) -> None:
    """Ends the race if all are done, or else starts the closing clock if one has won. Its deal is locked."""
    race = Race.objects.lock(race_id)
    if race.ended_at is not None or race.deadline is None:
        return
    if _one_still_playing(race.pk):
        if closes_at := read_snapshot(race).closes_at():
            close_at(race, closes_at)
        return
    # The deadline stays, so that a recording is shown with its own result.
    race.ended_at, race.code = min(clock.now(), race.deadline), ""
    race.save(update_fields=["ended_at", "code"])
    _seal_until(race, race.ended_at)
    _store_ranks(race)
    rate(race)


def close_at(race: Race, deadline: datetime) -> None:
    """Brings the deadline forward, never back."""
    if race.deadline and deadline < race.deadline:
        race.deadline = deadline
        race.save(update_fields=["deadline"])
        bring_deadline_forward(race.game_ids(), deadline)
        _seal_until(race, deadline)


def _seal_until(race: Race, moment: datetime) -> None:
    if race.deal and not race.borrows_its_deal:
        seal_until(race.deal, moment, race.game_ids())
    notify_viewers(race)


def follow_ending(game: Game) -> None:
    """Brings a race up to date after one of its games has ended. Its deal is locked."""
    first_win = game.status == Status.WON and game.ended_at and game.ended_at + CLOSING_TIME < game.deadline
    # Most endings change nothing here, and on SQLite everyone's moves wait for this transaction.
    if first_win or not _one_still_playing(game.competition):
        end_if_done(game.competition)


def follow_voiding(race_ids: list[str]) -> None:
    """Ranks and rates finished races again, after they or some of their games were voided or restored."""
    races = Race.objects.filter(pk__in=race_ids)
    lock(races)
    finished = list(races.exclude(ended_at=None))
    _store_ranks(*finished)
    correct_from(finished)


def _store_ranks(*races: Race) -> None:
    changed = [
        Seat(pk=seat.pk, rank=rank)
        for snapshot in read_snapshots([race.pk for race in races])
        for seat, rank in zip(snapshot.seats, snapshot.ranks(snapshot.figures(clock.now())), strict=True)
        if seat.rank != rank
    ]
    Seat.objects.bulk_update(changed, ["rank"])
    _count_tallies({race.series for race in races})


def _count_tallies(series: set[str]) -> None:
    """Counts each player's first places in these series. One counts when somebody came behind it."""
    firsts: Counter[tuple[str, int, str]] = Counter()
    changed = []
    seats = Seat.objects.filter(race__series__in=series).select_related("race").defer("recording")
    for race, together in groupby(seats.order_by("race__created_at", "race"), key=lambda seat: seat.race):
        field = list(together)
        if not race.voided and any(seat.rank != 1 for seat in field):
            firsts.update((race.series, seat.player_id, seat.role) for seat in field if seat.rank == 1)
        for seat in field:
            if seat.tally != (tally := firsts[race.series, seat.player_id, seat.role]):
                seat.tally = tally
                changed.append(seat)
    Seat.objects.bulk_update(changed, ["tally"])
    notify(COMPETITIONS_TOPIC, *{seat.race_id for seat in changed})

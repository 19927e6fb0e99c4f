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
from infra.realtime.notify import notify
from races.actions.seating import is_seated, not_seated, notify_viewers
from races.models import Race, Seat
from races.ratings.actions import rate
from races.ratings.corrections import correct_from
from races.snapshots import CLOSING_TIME, Snapshot, read_snapshot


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


def follow_game(game: Game) -> None:
    """One of a race's games has ended, or has been voided or restored. Its deal is locked."""
    first_win = game.status == Status.WON and game.ended_at and game.ended_at + CLOSING_TIME < game.deadline
    if not first_win and _one_still_playing(game.competition):
        # Most endings change nothing here, and on SQLite everyone's moves wait for this transaction.
        return
    race = Race.objects.lock(game.competition)
    if race.ended_at is None:
        end_if_done(race.pk)
    else:
        _store_ranks(race)
        correct_from(race)


def _store_ranks(race: Race) -> None:
    snapshot = read_snapshot(race)
    ranks = zip(snapshot.seats, snapshot.ranks(snapshot.figures(clock.now())), strict=True)
    Seat.objects.bulk_update(
        [Seat(pk=seat.pk, rank=rank) for seat, rank in ranks if seat.rank != rank], ["rank"]
    )
    count_tallies(race.series)


def count_tallies(series: str) -> None:
    """A first place counts when somebody came behind it."""
    firsts: Counter[tuple[int, str]] = Counter()
    seats = Seat.objects.filter(race__series=series).select_related("race").defer("recording")
    for race, together in groupby(seats.order_by("race__created_at", "race"), key=lambda seat: seat.race):
        field = list(together)
        if not race.voided and any(seat.rank != 1 for seat in field):
            firsts.update((seat.player_id, seat.role) for seat in field if seat.rank == 1)
        for seat in field:
            if seat.tally != (tally := firsts[seat.player_id, seat.role]):
                Seat.objects.filter(pk=seat.pk).update(tally=tally)
                notify(COMPETITIONS_TOPIC, race.pk)

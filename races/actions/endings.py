"""Ends races and stores their ranks. The first win starts a closing clock for the other players."""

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
from races.news import announce_answer
from races.ratings.actions import rate
from races.ratings.corrections import ask_for_rerating
from races.snapshots import CLOSING_TIME, Snapshot, read_snapshot, read_snapshots


def is_overdue(snapshot: Snapshot, now: datetime) -> bool:
    if snapshot.deadline is None or snapshot.ended_at is not None:
        return False
    return snapshot.deadline <= now or snapshot.quiet.is_over(now) or bool(snapshot.closes_after_bot_at(now))


@transaction.atomic
def end_if_overdue(race_id: str) -> None:
    """Ends a race that is out of time or has gone quiet, or starts its closing clock if a bot has won."""
    race = Race.objects.lock(race_id, with_games=True)
    now = clock.now()
    snapshot = read_snapshot(race)
    if snapshot.quiet.is_over(now):
        close_at(race, now)
    elif closes_at := snapshot.closes_after_bot_at(now):
        # If this runs late, moves may have been stored since `closes_at`, and they must stand.
        close_at(race, max(closes_at, now))
    for game in Game.objects.overdue().filter(seat__race=race):
        expire_if_overdue(game)
    end_if_done(race_id)


@transaction.atomic
def say_still_here(race_id: str, player: Player) -> None:
    """Postpones the quiet ending, as a move would. Does nothing if the player's game is over."""
    race = Race.objects.lock(race_id)
    if not is_seated(race, player):
        raise not_seated()
    if Game.objects.unfinished().filter(seat__race=race, player=player).exists():
        Race.objects.filter(pk=race.pk).update(still_here_at=clock.now())
        notify_viewers(race)


def _one_still_playing(race_id: str) -> bool:
    return Game.objects.unfinished().filter(seat__race=race_id).exists()


def end_if_done(race_id: str) -> None:
    """Ends the race if all games are over, or else starts any closing clock. The deal must be locked."""
    race = Race.objects.lock(race_id)
    if race.ended_at is not None or race.deadline is None:
        return
    if _one_still_playing(race.pk):
        snapshot = read_snapshot(race)
        if closes_at := snapshot.closes_at(snapshot.live_figures()):
            close_at(race, closes_at)
        return
    # The deadline is kept, because it decides how far a ghost or a bot got.
    race.ended_at, race.code = min(clock.now(), race.deadline), ""
    race.save(update_fields=["ended_at", "code"])
    _seal_until(race, race.ended_at)
    _store_ranks(race)
    rate(race)
    if race.challenge_link_id:
        announce_answer(race)


def close_at(race: Race, deadline: datetime) -> None:
    """Moves the race's deadline to an earlier moment. A later one is ignored."""
    if race.deadline and deadline < race.deadline:
        race.deadline = deadline
        race.save(update_fields=["deadline"])
        bring_deadline_forward(race.game_ids(), deadline)
        _seal_until(race, deadline)


def _seal_until(race: Race, moment: datetime) -> None:
    if race.deal and not race.borrows_its_deal:
        seal_until(race.deal, moment, race.game_ids())
    notify_viewers(race)


def after_game_ended(game: Game) -> None:
    """Updates a race after one of its games has ended. The deal must be locked."""
    first_win = game.status == Status.WON and game.ended_at and game.ended_at + CLOSING_TIME < game.deadline
    # Skip the work where nothing can change, because on SQLite every move waits for this transaction.
    if first_win or not _one_still_playing(game.competition):
        end_if_done(game.competition)


def rank_and_rate_again(race_ids: list[str]) -> None:
    """Ranks and rates finished races again, after they or some of their games were voided or restored."""
    races = Race.objects.filter(pk__in=race_ids)
    lock(races)
    finished = list(races.exclude(ended_at=None))
    _store_ranks(*finished)
    ask_for_rerating(finished)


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
    """Recounts each player's first places in these series of rematches. A tie of everyone is not counted."""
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

"""Applies what is overdue in a tournament, so that none waits for the worker or for its organiser."""

from datetime import datetime

from django.db import transaction

from games.deals.pool import has_fair_deal
from games.deals.waiting import waiting_if_no_deal
from infra import clock
from tournaments.actions import repeats, rounds
from tournaments.actions.rescoring import rescore
from tournaments.actions.viewers import notify_viewers
from tournaments.models import RESCORING, WAITS_AT_MOST, Tournament
from tournaments.queries import find_tournament
from tournaments.snapshots import Snapshot, read_snapshot


def advance(tournament: Tournament) -> Snapshot:
    """Applies what is due, and returns the tournament as it then is. It locks only if something is due."""
    snapshot = read_snapshot(tournament)
    now = clock.now()
    if not _is_due(snapshot, now):
        if not snapshot.deadline and snapshot.next_start and snapshot.next_start <= now:
            rounds.ask_for_deal(tournament, snapshot.rounds_begun + 1)
        return snapshot
    with transaction.atomic():
        advance_locked(Tournament.objects.lock(tournament.pk, with_deals=True))
    return read_snapshot(find_tournament(tournament.pk))


def advance_locked(tournament: Tournament) -> None:
    """Applies what is due in a locked tournament. It checks again, as another server may have done it."""
    snapshot = read_snapshot(tournament)
    if not _is_due(snapshot, clock.now()):
        return
    if snapshot.running:
        rounds.end_round(tournament, snapshot.running)
    elif tournament.is_upcoming:
        _begin(tournament)
    elif tournament.is_open_format:
        rounds.end_tournament(tournament)
    else:
        _end_break(tournament, snapshot.rounds_begun + 1)


def _is_due(snapshot: Snapshot, now: datetime) -> bool:
    tournament = snapshot.tournament
    if snapshot.deadline:
        nobody_plays = snapshot.running is not None and not snapshot.playing
        return snapshot.deadline <= now or snapshot.quiet.is_over(now) or nobody_plays
    if snapshot.next_start is None:
        return tournament.is_upcoming and tournament.created_at + WAITS_AT_MOST <= now
    if tournament.is_knockout and tournament.began_at and not rounds.has_enough_players(tournament):
        return True  # The last player in has won, and does not wait for the break to end.
    return snapshot.next_start <= now and (
        tournament.is_open_format
        or has_fair_deal(tournament.modes[snapshot.rounds_begun])
        or not rounds.has_enough_players(tournament)
    )


def _begin(tournament: Tournament) -> None:
    if tournament.starts_at is None:
        rounds.end_tournament(tournament, cancel_reason=Tournament.CancelReason.NEVER_STARTED)
    elif tournament.is_open_format:
        tournament.began_at = clock.now()
        tournament.save(update_fields=["began_at"])
        rescore(tournament)
        repeats.schedule_next(tournament)
    elif rounds.has_enough_players(tournament):
        with waiting_if_no_deal():
            rounds.begin_round(tournament, 1)
            repeats.schedule_next(tournament)
    elif not tournament.entrants.exists() and repeats.series_continues(tournament):
        repeats.move_to_next_time(tournament)
    else:
        rounds.end_tournament(tournament, cancel_reason=Tournament.CancelReason.TOO_FEW_PLAYERS)
        repeats.schedule_next(tournament)
    notify_viewers(tournament.pk)


def _end_break(tournament: Tournament, number: int) -> None:
    if RESCORING.tasks(tournament.pk).exists():
        # Rescore first, because a player whose result was voided during the break is out.
        rescore(tournament)
    if not rounds.has_enough_players(tournament):
        rounds.end_tournament(tournament)
    elif tournament.next_round_at and tournament.next_round_at <= clock.now():
        with waiting_if_no_deal():
            rounds.begin_round(tournament, number)

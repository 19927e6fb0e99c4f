"""What an organiser does. Each change to a tournament leaves a notice that its players see."""

from copy import copy
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import Player
from clubs.models import TOPIC as CLUBS_TOPIC
from clubs.queries import check_member
from games.play.endings import resign
from infra import clock
from infra.problems import Problem, limit_reached
from infra.rate_limits import RateLimit
from infra.realtime.notify import notify
from tournaments.actions import repeats, rounds
from tournaments.actions.entering import tournament_over
from tournaments.actions.overdue import advance_locked
from tournaments.actions.rescoring import rescore
from tournaments.actions.terms import check_listing, check_times, usual_round_seconds
from tournaments.actions.viewers import notify_viewers
from tournaments.models import FEWEST_PLAYERS, LONGEST_BREAK, Entrant, Notice, Result, Tournament

MOST_UNFINISHED = 10
NEW_TOURNAMENTS = RateLimit(gettext_noop("new tournaments"), "30/hour")
ACTS = RateLimit(gettext_noop("changes to your tournaments"), "120/minute")


@transaction.atomic
def create_tournament(organiser: Player, **terms: Any) -> Tournament:
    tournament = Tournament(organiser=organiser, **{"time_zone": settings.TIME_ZONE} | terms)
    tournament.round_seconds = terms.get("round_seconds") or usual_round_seconds(tournament.modes)
    tournament.repeats_from = tournament.starts_at
    check_member(tournament.club_id, organiser.pk)
    check_listing(tournament)
    check_times(tournament)
    Player.objects.lock(organiser.pk)
    if organiser.organised.filter(ended_at=None).values("series").distinct().count() >= MOST_UNFINISHED:
        message = _("You may have %(limit)s tournaments upcoming or under way. Cancel or end one.")
        raise limit_reached("too_many_tournaments", message, MOST_UNFINISHED)
    NEW_TOURNAMENTS.spend(organiser.pk)
    tournament.save(force_insert=True)
    _notify_club(tournament)
    return tournament


@transaction.atomic
def edit(tournament_id: str, organiser: Player, **terms: Any) -> None:
    tournament = _lock_as_organiser(tournament_id, organiser)
    _check_upcoming(tournament)
    changed = {name: value for name, value in terms.items() if getattr(tournament, name) != value}
    if not changed:
        return
    vars(tournament).update(changed)
    check_listing(tournament)
    if not tournament.is_open_format and "closes_at" not in terms:
        tournament.closes_at = None
    if changed.keys() & {"starts_at", "repeat", "time_zone"}:
        tournament.repeats_from = tournament.starts_at
    if changed.keys() & {"starts_at", "closes_at", "repeat", "format"}:
        check_times(tournament)
    if not tournament.bots:
        tournament.entrants.filter(player__declared_bot=True).delete()
    if not tournament.guests:
        tournament.entrants.filter(player__kind=Player.Kind.GUEST).delete()
    tournament.save()
    _give_notice(tournament, Notice.Kind.EDITED)


@transaction.atomic
def start(tournament_id: str, organiser: Player) -> None:
    """Starts a tournament now. If no deal is ready, the first round begins as soon as one is."""
    tournament = _lock_as_organiser(tournament_id, organiser)
    _check_upcoming(tournament)
    if not tournament.is_open_format and not rounds.has_enough_players(tournament):
        message = _("A tournament needs %(limit)s players. Share its link or its code.")
        raise Problem("too_few_players", message % {"limit": FEWEST_PLAYERS}, status=409)
    planned = copy(tournament)
    tournament.starts_at, tournament.repeat = clock.now(), ""
    # Remember the planned time, because the next repeat follows from that and not from now.
    tournament.planned_at = planned.starts_at if planned.repeat else None
    check_times(tournament)
    tournament.save()
    repeats.schedule_next(planned)
    _give_notice(tournament, Notice.Kind.STARTED)
    advance_locked(tournament)


@transaction.atomic
def extend_break(tournament_id: str, organiser: Player, seconds: int) -> None:
    tournament, now = _lock_as_organiser(tournament_id, organiser), clock.now()
    if tournament.next_round_at is None:
        raise Problem("not_in_break", _("Time can be added only during a break."), status=409)
    tournament.next_round_at = max(tournament.next_round_at, now) + timedelta(seconds=seconds)
    if tournament.next_round_at > now + timedelta(seconds=LONGEST_BREAK):
        message = _("A break can have up to %(limit)s minutes left.") % {"limit": LONGEST_BREAK // 60}
        raise Problem("break_too_long", message, status=409)
    tournament.save(update_fields=["next_round_at"])
    _give_notice(tournament, Notice.Kind.BREAK_EXTENDED, seconds=seconds)


@transaction.atomic
def set_removed(tournament_id: str, organiser: Player, name: str, removed: bool) -> None:
    """Removes or readmits a player. While removed, they cannot join and their results do not count."""
    tournament = _lock_as_organiser(tournament_id, organiser, with_deals=True)
    entrant = _entrant_named(tournament, name)
    if entrant.removed != removed:
        entrant.removed = removed
        entrant.save(update_fields=["removed"])
        rescore(tournament)
        _give_notice(tournament, Notice.Kind.REMOVED if removed else Notice.Kind.READMITTED, entrant=entrant)
        for game in tournament.games().unfinished().filter(player=entrant.player_id):
            resign(game)


@transaction.atomic
def set_result_voided(tournament_id: str, organiser: Player, name: str, number: int, voided: bool) -> None:
    """Voids or restores a result. It counts as a missed round, but stays in the player's history."""
    tournament = _lock_as_organiser(tournament_id, organiser)
    entrant = _entrant_named(tournament, name)
    result = Result.objects.filter(entrant=entrant, round__number=number).first()
    if result is None:
        message = _("That player has no result in round %(number)s.") % {"number": number}
        raise Problem("not_found", message, status=404)
    if result.voided != voided:
        result.voided = voided
        result.save(update_fields=["voided"])
        rescore(tournament)
        kind = Notice.Kind.VOIDED if voided else Notice.Kind.RESTORED
        _give_notice(tournament, kind, entrant=entrant, round=number)


@transaction.atomic
def end_early(tournament_id: str, organiser: Player, *, cancel: bool) -> None:
    """Ends a tournament with the standings as they are, or cancels it so that nobody is placed.

    Cancelling one that has not begun also stops its repeats.
    """
    tournament = _lock_as_organiser(tournament_id, organiser, with_deals=True)
    if tournament.ended_at:
        raise tournament_over()
    # Ending it before any card was shown counts as cancelling it.
    has_result = tournament.rounds.filter(starts_at__lte=clock.now()).exists()
    by_staff = not tournament.is_organised_by(organiser)
    reason = Tournament.CancelReason.STAFF if by_staff else Tournament.CancelReason.ORGANISER
    rounds.end_tournament(tournament, cancel_reason=reason if cancel or not has_result else None)
    _give_notice(tournament, Notice.Kind.CANCELLED if tournament.cancelled else Notice.Kind.ENDED)


def cancel_series(tournament: Tournament, staff: Player) -> None:
    """Cancels a tournament, and its next repeat if that is already scheduled."""
    for each in Tournament.objects.unfinished().filter(series=tournament.series):
        end_early(each.pk, staff, cancel=True)


def hand_to_site(tournament: Tournament) -> None:
    """Takes the organiser off a tournament and its repeats, so that staff run them."""
    series = Tournament.objects.unfinished().filter(series=tournament.series)
    series.update(organiser=None)
    notify_viewers(*series.values_list("pk", flat=True))


def rename_series(tournament: Tournament, *, name: str, public: bool) -> None:
    """Sets the name and the listing of a tournament and its repeats of that name, for a moderator."""
    series = Tournament.objects.filter(series=tournament.series, name=tournament.name)
    notify_viewers(*series.unfinished().values_list("pk", flat=True))
    series.update(name=name, public=public)


def _lock_as_organiser(tournament_id: str, player: Player, *, with_deals: bool = False) -> Tournament:
    tournament = Tournament.objects.lock(tournament_id, with_deals=with_deals)
    check_organiser(tournament, player)
    ACTS.spend(player.pk)
    return tournament


def check_organiser(tournament: Tournament, player: Player | None) -> None:
    if not tournament.is_run_by(player):
        raise Problem("not_organiser", _("Only the organiser can do that."), status=403)


def _check_upcoming(tournament: Tournament) -> None:
    # A repeat that was started early may still be waiting for a deal.
    if not tournament.is_upcoming or tournament.planned_at:
        message = _("This tournament is over.") if tournament.ended_at else _("This tournament has begun.")
        raise Problem("tournament_begun", message, status=409)


def _entrant_named(tournament: Tournament, name: str) -> Entrant:
    entrant = tournament.entrants.filter(player__in=Player.objects.named(name)).first()
    if entrant is None:
        raise Problem("not_found", _("Nobody of that name is in this tournament."), status=404)
    return entrant


def _give_notice(tournament: Tournament, kind: Notice.Kind, **details: Any) -> None:
    tournament.notices.create(kind=kind, **details)
    notify_viewers(tournament.pk)
    _notify_club(tournament)


def _notify_club(tournament: Tournament) -> None:
    if tournament.club_id:
        notify(CLUBS_TOPIC, tournament.club_id)

"""Opens, joins, leaves, changes and starts a lobby. Repeating any of these changes nothing more."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.entry.access import refuse_bots
from accounts.models import Player
from clubs.queries import check_member
from games.deals.waiting import waiting_if_no_deal
from games.models import Game
from games.play.endings import resign
from games.policies import usual_time_limit
from infra import clock
from infra.ids import code_in, new_code
from infra.problems import Problem, bad_field
from infra.rate_limits import RateLimit
from races.actions import seating
from races.models import CODE_LENGTH, FEWEST_SEATS, Race, Seat
from races.news import announce_room
from races.snapshots import Snapshot, read_snapshot

NEW_RACES = RateLimit(gettext_noop("new races"), "200/hour")
CODE_TRIES = RateLimit(gettext_noop("room codes from your address"), "1000/minute")
"""High, because a whole class may share one address."""
HOST_AWAY = timedelta(minutes=2)
ABANDONED_AFTER = timedelta(minutes=30)
REMATCH_ABANDONED_AFTER = timedelta(minutes=1)


@transaction.atomic
def open_room(host: Player, mode: str, *, time_limit: int | None = None, **options: Any) -> Race:
    check_member(options.get("club_id"), host.pk)
    _check_listing(options.get("club_id"), options)
    NEW_RACES.spend(host.pk)
    options["bots"] = options.get("bots") or host.declared_bot
    race = Race.objects.create(
        mode=mode, host=host, time_limit=time_limit or usual_time_limit(mode), **options
    )
    while not race.code:
        code = new_code(CODE_LENGTH)
        with suppress(IntegrityError), transaction.atomic():
            Race.objects.filter(pk=race.pk).update(code=code)
            race.code = code
    seating.seat(race, host)
    if race.club_id:
        announce_room(race)
    return race


def _check_listing(club_id: str | None, options: dict[str, Any]) -> None:
    if club_id and options.get("public"):
        raise bad_field("public", _("A club's room is for its members, so it cannot be public."))


def race_with_code(text: str, client: str) -> Race:
    CODE_TRIES.spend(client)
    race = Race.objects.exclude(code="").filter(code=code_in(text)).first()
    if race is None:
        raise Problem("not_found", _("No open room has that code. Check it with your host."), status=404)
    return race


@transaction.atomic
def join(race_id: str, player: Player) -> Race:
    race = Race.objects.lock(race_id)
    check_member(race.club_id, player.pk)
    if not seating.is_seated(race, player):
        _check_lobby(race)
        if race.barred.contains(player):
            raise Problem("removed", _("The host removed you from this room."), status=403)
        if not race.bots:
            refuse_bots(player, _("This room is for people. Its host can allow bots."))
        seating.seat(race, player)
    return race


def leave(race_id: str, player: Player) -> None:
    """Leaves a lobby, resigns a race that has begun, or withdraws from a finished race's rematch."""
    race = leave_lobby(race_id, player)
    if race.starts_at is None:
        return
    for game in Game.objects.unfinished().filter(seat__race=race, player=player):
        # The game may have ended meanwhile.
        with suppress(Problem):
            resign(game)
    for rematch_id in Race.objects.filter(previous=race).values_list("pk", flat=True):
        with suppress(Problem):
            leave_lobby(rematch_id, player)


@transaction.atomic
def leave_lobby(race_id: str, player: Player) -> Race:
    """Gives up the player's seat, unless the race has begun."""
    race = Race.objects.lock(race_id)
    seat_ids = race.seats.filter(player=player).values_list("pk", flat=True)
    if race.starts_at is None and seat_ids:
        seating.unseat(race, *seat_ids)
    return race


@transaction.atomic
def set_ready(race_id: str, player: Player, ready: bool) -> None:
    race = Race.objects.lock(race_id)
    if not race.seats.filter(player=player).update(ready=ready):
        raise seating.not_seated()
    if race.starts_at is None:
        if ready:
            seating.accept_terms(race, player)
        seating.schedule_rematch(race)
    seating.notify_viewers(race)


@transaction.atomic
def change_options(race_id: str, host: Player, **options: Any) -> None:
    """Changes a lobby's options. The other players must mark themselves ready again to be rated."""
    race = _hosted_lobby(race_id, host)
    _check_listing(race.club_id, options)
    if options.get("bots") is False and race.seats.filter(player__declared_bot=True).exists():
        raise Problem("bots_seated", _("A declared bot has a seat. Remove it first."), status=409)
    if "mode" in options and race.time_limit == usual_time_limit(race.mode):
        options.setdefault("time_limit", usual_time_limit(options["mode"]))
    if changes := {name: value for name, value in options.items() if getattr(race, name) != value}:
        Race.objects.filter(pk=race.pk).update(countdown_at=None, **changes)
        race.refresh_from_db()
        race.seats.filter(role=Seat.Role.PLAYER).update(ready=False, accepted=False)
        seating.accept_terms(race, host)
        seating.refresh_ratings(race)
        seating.notify_viewers(race)


@transaction.atomic
def add_bot(race_id: str, host: Player, level: int) -> None:
    seating.seat_bot(_hosted_lobby(race_id, host), level)


@transaction.atomic
def remove(race_id: str, host: Player, name: str) -> None:
    race = _hosted_lobby(race_id, host)
    if seat := race.seats.filter(player__in=Player.objects.named(name)).first():
        if seat.player_id == host.pk:
            raise bad_field("player", _("The host cannot be removed. Leave the room instead."))
        if seat.role == Seat.Role.PLAYER:
            race.barred.add(seat.player_id)
        seating.unseat(race, seat.pk)


@transaction.atomic
def start(race_id: str, player: Player) -> None:
    race = Race.objects.lock(race_id)
    if race.starts_at is not None and seating.is_seated(race, player):
        return
    _check_host(race, player)
    seating.accept_terms(race, player)
    if race.previous_id:
        now = clock.now()
        seating.unseat(race, *(seat.pk for seat in read_snapshot(race).people if not seat.is_held(now)))
    if race.seats.count() < FEWEST_SEATS:
        raise Problem(
            "too_few_players", _("A race needs two players. Share the link, or add a bot."), status=409
        )
    seating.begin(race)


def needs_advancing(snapshot: Snapshot, now: datetime) -> bool:
    overdue = is_due(snapshot, now) or _is_abandoned(snapshot, now) or _lapsed_requests(snapshot, now)
    return bool(overdue) or _new_host(snapshot, now) is not None


@transaction.atomic
def advance_lobby(race_id: str) -> None:
    """Closes an abandoned private lobby, replaces its absent host, or starts it when that is due."""
    race, now = Race.objects.lock(race_id), clock.now()
    if race.starts_at is not None:
        return
    snapshot = read_snapshot(race)
    if _is_abandoned(snapshot, now):
        seating.close(race)
    elif lapsed := _lapsed_requests(snapshot, now):
        seating.unseat(race, *lapsed)
    elif (new_host := _new_host(snapshot, now)) is not None:
        Race.objects.filter(pk=race.pk).update(host=new_host)
        seating.notify_viewers(race)
    elif is_due(snapshot, now):
        with waiting_if_no_deal():
            seating.begin(race)


def is_due(snapshot: Snapshot, now: datetime) -> bool:
    return snapshot.countdown_at is not None and snapshot.countdown_at <= now


def _is_abandoned(snapshot: Snapshot, now: datetime) -> bool:
    patience = REMATCH_ABANDONED_AFTER if snapshot.previous_id else ABANDONED_AFTER
    return not any(snapshot.is_kept(seat, now - patience) for seat in snapshot.people)


def _lapsed_requests(snapshot: Snapshot, now: datetime) -> list[int]:
    """Returns the seats of players who have left a rematch. If all have left, none: they may come back."""
    gone = [seat.pk for seat in snapshot.people if not snapshot.is_kept(seat, now)]
    return gone if snapshot.previous_id and len(gone) < len(snapshot.people) else []


def _new_host(snapshot: Snapshot, now: datetime) -> int | None:
    """Returns the id of the player who takes over as host, if the host has been away for `HOST_AWAY`."""
    hosts = (seat for seat in snapshot.seats if seat.player_id == snapshot.host_id)
    if any(snapshot.is_kept(seat, now - HOST_AWAY) for seat in hosts):
        return None
    present = (seat.player_id for seat in snapshot.seats if seat.present_until and now < seat.present_until)
    return next(present, None)


def _hosted_lobby(race_id: str, player: Player) -> Race:
    race = Race.objects.lock(race_id)
    _check_host(race, player)
    _check_lobby(race)
    return race


def _check_host(race: Race, player: Player) -> None:
    if race.kind == Race.Kind.QUICK:
        raise Problem("not_host", _("A quick match has no host: it starts by itself."), status=403)
    if race.host_id != player.pk:
        raise Problem("not_host", _("Only the host can do that."), status=403)


def _check_lobby(race: Race) -> None:
    if race.starts_at is not None:
        raise Problem("race_started", _("This race has already begun. You can still watch."), status=409)

"""Seats and unseats players, and starts the countdown. The caller holds the lobby's lock."""

import random
from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.db.models import Value
from django.db.models.functions import Greatest
from django.utils.translation import gettext as _

from accounts.models import Player
from clubs.models import TOPIC as CLUBS_TOPIC
from games.deals.claiming import claim_fair_deal
from games.deals.waiting import Priority
from games.models import Deal
from games.play.log import COMPETITIONS_TOPIC
from games.play.start import create_games
from infra import clock
from infra.problems import Problem, limit_reached
from infra.realtime.notify import notify
from races.ghosts.bots import BOTS, bot_log
from races.ghosts.recordings import record
from races.models import FEWEST_SEATS, GAME_KIND, MOST_SEATS, Race, Seat
from races.ratings.queries import rating_of
from races.realtime.presence import HELD_FOR_A_PROGRAM, LEASE
from races.snapshots import read_snapshot

COUNTDOWN = timedelta(seconds=4)
GATHERING = timedelta(seconds=5)
"""How long a quick match of two waits for more."""
REMATCH_PAUSE = timedelta(seconds=2)
"""From the last player's return to the countdown."""


def notify_viewers(race: Race) -> None:
    notify(COMPETITIONS_TOPIC, race.pk)
    if race.club_id:
        notify(CLUBS_TOPIC, race.club_id)


def is_seated(race: Race, player: Player) -> bool:
    return Seat.objects.filter(race=race, player=player, role=Seat.Role.PLAYER).exists()


def not_seated() -> Problem:
    return Problem("not_seated", _("You have no seat in this race."), status=403)


def accept_terms(race: Race, player: Player) -> None:
    """Records that the player agrees to the lobby's options, and is present."""
    held_until = Greatest("held_until", Value(clock.now() + LEASE))
    race.seats.filter(player=player).update(accepted=True, held_until=held_until)


def schedule_rematch(race: Race) -> None:
    """Schedules a rematch's countdown if all of the last race's players are ready, or else cancels it."""
    if race.previous_id is None:
        return
    ready = set(race.seats.filter(ready=True).values_list("player", flat=True))
    missing = Seat.objects.filter(race=race.previous_id, role=Seat.Role.PLAYER).exclude(player__in=ready)
    all_ready = len(ready) >= FEWEST_SEATS and not missing.exists()
    race.countdown_at = (race.countdown_at or clock.now() + REMATCH_PAUSE) if all_ready else None
    race.save(update_fields=["countdown_at"])


def free_number(race: Race) -> int:
    if free := set(range(1, MOST_SEATS + 1)).difference(race.seats.values_list("number", flat=True)):
        return min(free)
    raise limit_reached("race_full", _("All %(limit)s seats are taken. You can still watch."), MOST_SEATS)


def shown_rating(player: Player, mode: str) -> dict[str, object]:
    if player.kind != Player.Kind.ACCOUNT:
        return {"rating": None, "provisional": False}
    rating = rating_of(player, mode)
    return {"rating": rating.rounded, "provisional": rating.provisional}


def refresh_ratings(race: Race) -> None:
    for seat in race.seats.select_related("player"):
        Seat.objects.filter(pk=seat.pk).update(**shown_rating(seat.player, race.mode))


def tally_of(race: Race, player: Player, role: str = Seat.Role.PLAYER) -> int:
    earlier = Seat.objects.filter(race__series=race.series, player=player, role=role)
    return earlier.order_by("-race__created_at").values_list("tally", flat=True).first() or 0


def seat(race: Race, player: Player) -> None:
    race.seats.create(
        number=free_number(race),
        player=player,
        held_until=clock.now() + HELD_FOR_A_PROGRAM,
        tally=tally_of(race, player),
        **shown_rating(player, race.mode),
    )
    if race.kind == Race.Kind.QUICK:
        schedule_quick_start(race)
    notify_viewers(race)


def seat_bot(race: Race, level: int) -> None:
    """Seats the bot of this level, unless it has a seat already."""
    if race.seats.filter(level=level).exists():
        return
    bot, _ = Player.objects.get_or_create(
        username=BOTS[level].username, defaults={"kind": Player.Kind.BOT, "password": make_password(None)}
    )
    number, tally = free_number(race), tally_of(race, bot, Seat.Role.BOT)
    race.seats.create(number=number, player=bot, role=Seat.Role.BOT, level=level, ready=True, tally=tally)
    notify_viewers(race)


def unseat(race: Race, *seat_ids: int) -> None:
    """Frees seats. If the host's is one, the longest-seated player takes over. An empty lobby is closed."""
    race.seats.filter(pk__in=seat_ids).delete()
    notify_viewers(race)
    staying = list(race.seats.filter(role=Seat.Role.PLAYER).order_by("pk").values_list("player", flat=True))
    if not staying:
        close(race)
    elif race.kind == Race.Kind.QUICK:
        schedule_quick_start(race)
    else:
        race.host_id, race.countdown_at = race.host_id if race.host_id in staying else staying[0], None
        race.save(update_fields=["host", "countdown_at"])


def close(race: Race) -> None:
    notify_viewers(race)
    if race.previous_id:
        notify(COMPETITIONS_TOPIC, race.previous_id)
    race.delete()


def schedule_quick_start(race: Race) -> None:
    count, now = race.seats.count(), clock.now()
    if count < FEWEST_SEATS:
        race.countdown_at = None
    else:
        race.countdown_at = now if count == MOST_SEATS else race.countdown_at or now + GATHERING
    race.save(update_fields=["countdown_at"])


def begin(race: Race, borrowed: Deal | None = None) -> None:
    """Starts the countdown and gives everyone a game, or raises `NoDealReady` with nothing changed."""
    rated = read_snapshot(race).to_be_rated(clock.now()) if race.rated else set()
    starts_at = clock.now() + COUNTDOWN
    deadline = starts_at + race.lasts
    seats = list(race.seats.order_by("number"))
    people = [each for each in seats if not each.level]
    deal = borrowed or claim_fair_deal(
        race.mode,
        race.difficulty,
        priority=Priority.MATCH,
        # Named after the player, because a race against a bot gets a new id at each try.
        requester=f"race of player {people[0].player_id}",
        sealed_until=deadline,
        player_ids=[each.player_id for each in people],
        for_bots=len(people) < len(seats),
    )
    race.deal, race.starts_at, race.deadline = deal, starts_at, deadline
    race.save(update_fields=["deal", "starts_at", "deadline"])
    games = create_games(
        [each.player_id for each in people],
        deal,
        kind=GAME_KIND,
        competition=race.pk,
        starts_at=starts_at,
        deadline=deadline,
        clean_play=race.clean_play,
        known_deal=borrowed is not None,
    )
    for each, game in zip(people, games, strict=True):
        each.game, each.rated = game, each.pk in rated
    for number, each in enumerate(seats, start=1):
        # Close the gaps in the seat numbers.
        each.number = number
        if each.level:
            assert deal.bot_games
            log = bot_log(
                deal.bot_games[str(each.level)], each.level, random.Random(), clean_play=race.clean_play
            )
            each.recording = record(deal, log, 1000 * race.time_limit)
    Seat.objects.bulk_update(seats, ["number", "rated", "game", "recording"])
    notify_viewers(race)

"""Makes a race's one rematch, and seats those who ask for it."""

from datetime import timedelta

from django.db import transaction

from accounts.models import Player
from infra import clock
from infra.problems import Problem
from races.actions import lobbies, seating
from races.actions.locks import lock_race
from races.ghosts import actions
from races.models import FEWEST_SEATS, Pace, Race, Seat

PAUSE = timedelta(seconds=2)
"""From the last player's return to the countdown."""


@transaction.atomic
def rematch(race_id: str, player: Player) -> Race:
    race = lock_race(race_id)
    if not seating.is_seated(race, player):
        raise lobbies.not_seated()
    if race.ended_at is None:
        raise Problem("race_not_over", "A rematch must wait until this race is over.", status=409)
    following = Race.objects.select_for_update(no_key=True).filter(previous=race).first()
    if following is None:
        following = _next_race(race, player)
        seating.notify_viewers(race)
    lobbies.join(following.pk, player)
    if following.starts_at is None and following.seats.filter(player=player, ready=False).update(ready=True):
        _start_if_all_are_back(race, following, player)
    return following


def _next_race(race: Race, player: Player) -> Race:
    if race.seats.exclude(role=Seat.Role.PLAYER).exists():
        pace, bot = race.pace or Pace.STEADY, race.kind == Race.Kind.BOT
        return actions.race_recording(
            player, race.mode, pace=pace, bot=bot, series=race.series, previous=race
        )
    kept = {name: getattr(race, name) for name in ("time_limit", "clean_play", "rated", "public", "series")}
    following = lobbies.open_room(player, race.mode, previous=race, **kept)
    following.barred.set(race.barred.all())
    return following


def _start_if_all_are_back(race: Race, following: Race, player: Player) -> None:
    if race.host_id == player.pk:
        following.host = player
    back = set(following.seats.filter(ready=True).values_list("player", flat=True))
    if len(back) >= FEWEST_SEATS and back >= set(race.seats.values_list("player", flat=True)):
        following.countdown_at = following.countdown_at or clock.now() + PAUSE
    following.save(update_fields=["host", "countdown_at"])
    seating.notify_viewers(following)

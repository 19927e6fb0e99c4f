from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import guest_merging, player_changed, player_leaving
from games.models import Game
from games.play.log import COMPETITIONS_TOPIC
from games.signals import game_changed
from infra.realtime.notify import notify
from races.actions import endings, seating
from races.models import ChallengeLink, Race, Seat


@receiver(game_changed)
def follow_game(game: Game, **kwargs: Any) -> None:
    if game.room and Seat.objects.filter(game=game).exists():
        endings.follow_game(game)


@receiver(guest_merging)
def hand_over_seats(guest: Player, account: Player, **kwargs: Any) -> None:
    """Where both raced, the account keeps both results. The guest's was never rated."""
    waiting = _lock_lobbies(guest)
    Race.objects.filter(host=guest).update(host=account)
    for race in waiting:
        race.refresh_from_db()
        if seating.is_seated(race, account):
            _unseat(race, guest)
    Seat.objects.filter(player=guest).update(player=account)
    for race in Race.objects.filter(barred=guest):
        race.barred.add(account)
    show_change(account)


@receiver(player_changed)
def show_change(player: Player, **kwargs: Any) -> None:
    for race in _lock_lobbies(player):
        if player.is_active:
            seating.refresh_ratings(race)
        else:
            _unseat(race, player)
    notify(
        COMPETITIONS_TOPIC,
        *Race.objects.unfinished().filter(seats__player=player).values_list("pk", flat=True),
    )


@receiver(player_leaving)
def withdraw(player: Player, **kwargs: Any) -> None:
    """Seats in races that began stay, since they are part of others' results."""
    for race in _lock_lobbies(player):
        _unseat(race, player)
    ChallengeLink.objects.filter(game__player=player).delete()


def _lock_lobbies(player: Player) -> list[Race]:
    seated = Race.objects.lobbies().filter(pk__in=Seat.objects.filter(player=player).values("race"))
    return list(seated.order_by("pk").select_for_update(no_key=True))


def _unseat(race: Race, player: Player) -> None:
    seating.unseat(race, *race.seats.filter(player=player).values_list("pk", flat=True))

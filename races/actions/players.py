"""What a change to a player does to their seats. The caller is a workflow, which holds their races' locks."""

from accounts.models import Player
from games.play.log import COMPETITIONS_TOPIC
from infra.realtime.notify import notify
from races.actions import seating
from races.models import Race


def hand_over_seats(guest: Player, account: Player) -> None:
    """Where both raced, the account keeps both results. The guest's was never rated."""
    Race.objects.filter(host=guest).update(host=account)
    for race in Race.objects.lobbies().filter(seats__player=guest).filter(seats__player=account):
        seating.unseat(race, *race.seats.filter(player=guest).values_list("pk", flat=True))
    guest.seats.update(player=account)
    for race in Race.objects.filter(barred=guest):
        race.barred.add(account)
        race.barred.remove(guest)


def leave_lobbies(player: Player) -> None:
    """Seats in races that have begun stay, since they are part of others' results."""
    for seat in player.seats.filter(race__starts_at=None).select_related("race"):
        seating.unseat(seat.race, seat.pk)


def refresh_seats(player: Player) -> None:
    """Shows the player's name and rating anew wherever they are seated."""
    races = list(Race.objects.unfinished().filter(seats__player=player))
    for race in races:
        if race.starts_at is None:
            seating.refresh_ratings(race)
    notify(COMPETITIONS_TOPIC, *(race.pk for race in races))

"""Updates a club's rooms when a member leaves or the club closes. Races that have begun go on."""

from django.db import transaction

from accounts.models import Player
from infra.locks import lock
from races.actions import seating
from races.models import Race


def leave_club_lobbies(club_id: str, player: Player) -> None:
    """Takes the player out of the club's lobbies. The caller must have called `lock_players`."""
    for seat in player.seats.filter(race__club=club_id, race__starts_at=None).select_related("race"):
        seating.unseat(seat.race, seat.pk)


@transaction.atomic
def close_lobbies(club_id: str) -> None:
    lobbies = Race.objects.lobbies().filter(club=club_id)
    lock(lobbies)
    for race in lobbies:
        seating.close(race)

"""What a change to a club does to its rooms. Races that have begun are played out."""

from django.db import transaction

from accounts.models import Player
from infra.locks import lock
from races.actions import seating
from races.models import Race


def leave_club_lobbies(club_id: str, player: Player) -> None:
    """The caller is a workflow, which holds the locks of the player's races."""
    for seat in player.seats.filter(race__club=club_id, race__starts_at=None).select_related("race"):
        seating.unseat(seat.race, seat.pk)


@transaction.atomic
def close_lobbies(club_id: str) -> None:
    lobbies = Race.objects.lobbies().filter(club=club_id)
    lock(lobbies)
    for race in lobbies:
        seating.close(race)

"""What a change to a club does to its tournaments."""

from django.db import transaction

from accounts.models import Player
from tournaments.actions.entering import withdraw_and_resign
from tournaments.actions.rounds import end_tournament
from tournaments.models import Tournament


def leave_club_tournaments(club_id: str, player: Player) -> None:
    """The caller is a workflow, which holds the locks of the player's games and tournaments."""
    entries = player.entrants.filter(tournament__club=club_id, tournament__ended_at=None)
    for entrant in entries.select_related("tournament"):
        withdraw_and_resign(entrant.tournament, entrant)


def cancel_club_tournaments(club_id: str) -> None:
    # One that begins meanwhile schedules its repeat, which the next turn finds.
    while unfinished := Tournament.objects.unfinished().filter(club=club_id).first():
        with transaction.atomic():
            tournament = Tournament.objects.lock(unfinished.pk, with_deals=True)
            if tournament.ended_at is None:
                end_tournament(tournament, cancel_reason=Tournament.CancelReason.CLUB_CLOSED)

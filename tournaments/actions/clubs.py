"""Updates a club's tournaments when a member leaves or the club closes."""

from django.db import transaction

from accounts.models import Player
from tournaments.actions.entering import withdraw_and_resign
from tournaments.actions.rounds import end_tournament
from tournaments.models import Tournament


def leave_club_tournaments(club_id: str, player: Player) -> None:
    """Withdraws the player from the club's tournaments. The caller must have called `lock_players`."""
    entries = player.entrants.filter(tournament__club=club_id, tournament__ended_at=None)
    for entrant in entries.select_related("tournament"):
        withdraw_and_resign(entrant.tournament, entrant)


def cancel_club_tournaments(club_id: str) -> None:
    # Query again each time, because one that begins meanwhile schedules its next repeat.
    while unfinished := Tournament.objects.unfinished().filter(club=club_id).first():
        with transaction.atomic():
            tournament = Tournament.objects.lock(unfinished.pk, with_deals=True)
            if tournament.ended_at is None:
                end_tournament(tournament, cancel_reason=Tournament.CancelReason.CLUB_CLOSED)

from django.db import transaction

from accounts.guests import remove_guest
from accounts.models import Player
from clubs.actions.players import hand_over_memberships
from daily.actions.attempts import merge_attempts
from leaderboards.actions.placing import place_player
from moderation.actions.cases import hand_over_cases
from races.actions.players import hand_over_seats, refresh_seats
from tournaments.actions.players import hand_over_entries
from workflows.locks import lock_guest


@transaction.atomic
def merge_guest(visitor: Player | None, account: Player) -> None:
    """Someone has logged in. If they were a guest, the account takes over what they played."""
    # What a guest played, they played among people.
    if not account.declared_bot and (guest := lock_guest(visitor, account)):
        guest.games.update(player=account)
        merge_attempts(guest, account)
        hand_over_seats(guest, account)
        refresh_seats(account)
        hand_over_entries(guest, account)
        place_player(account.pk)
        hand_over_memberships(guest, account)
        hand_over_cases(guest, account)
        remove_guest(guest)

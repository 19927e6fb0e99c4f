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
    """Someone has logged in. If they were a guest, the account takes over all that the guest holds."""
    # A guest is never merged into a bot account, because their games were ranked among people.
    if not account.declared_bot and (guest := lock_guest(visitor, account)):
        if guest.display_name and not account.private_display_name:
            account.display_name = guest.display_name
            account.save(update_fields=["display_name"])
        guest.games.update(player=account)
        merge_attempts(guest, account)
        hand_over_seats(guest, account)
        refresh_seats(account)
        hand_over_entries(guest, account)
        place_player(account.pk)
        hand_over_memberships(guest, account)
        hand_over_cases(guest, account)
        remove_guest(guest)

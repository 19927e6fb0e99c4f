"""Notes whose results a club must look at again. `leaderboards.clubs` does the counting."""

from collections.abc import Iterable
from datetime import date

from django.db.models import Q

from clubs.models import RECOUNT, TOPIC, Membership
from infra.realtime.notify import notify


def ask_for_recount(club_id: str, player_ids: Iterable[int], since: date, until: date = date.max) -> None:
    RECOUNT.ask_each(
        club_id, ({"player": each, "since": str(since), "until": str(until)} for each in player_ids)
    )
    notify(TOPIC, club_id)


def recount_days(player_ids: list[int], since: date, until: date) -> None:
    """Asks for a recount in each club where these days may count for these locked players."""
    lasting = Q(left_on=None) | Q(left_on__gt=since)
    memberships = Membership.objects.filter(lasting, player__in=player_ids, joined_on__lte=until)
    for club_id, player_id in set(memberships.values_list("club", "player")):
        ask_for_recount(club_id, [player_id], since, until)


def recount_everywhere(player_id: int) -> None:
    """Asks for a recount in each club that a locked player has ever been in."""
    for club_id, joined_on in Membership.objects.filter(player=player_id).values_list("club", "joined_on"):
        ask_for_recount(club_id, [player_id], joined_on)

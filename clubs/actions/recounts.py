"""Notes whose results a club must look at again. `leaderboards.clubs` does the counting."""

from datetime import date

from clubs.models import TOPIC, Membership, Recount
from infra.realtime.notify import notify


def ask_for_recount(club_id: str, player_ids: list[int], since: date) -> None:
    Recount.objects.bulk_create(Recount(club_id=club_id, player_id=each, since=since) for each in player_ids)
    notify(TOPIC, club_id)


def recount_day(player_id: int, day: date) -> None:
    """After an ending or a void. The caller has locked the player."""
    stays = Membership.objects.filter(player=player_id).counting_on(day)
    for club_id in set(stays.values_list("club", flat=True)):
        ask_for_recount(club_id, [player_id], day)


def recount_everywhere(player_id: int) -> None:
    """In each club that the player has been in. The caller has locked the player."""
    for club_id, joined_on in Membership.objects.filter(player=player_id).values_list("club", "joined_on"):
        ask_for_recount(club_id, [player_id], joined_on)

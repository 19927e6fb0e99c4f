"""A club's row is the lock for its members and its seasons. It comes last in the order of locks."""

from collections.abc import Iterable

from accounts.models import Player
from clubs.models import Club
from infra.problems import not_found


def lock_player(player: Player) -> None:
    """Taken before letting them in, so that a result of that moment sees the membership or is seen by it."""
    if not Player.objects.select_for_update(no_key=True).filter(pk=player.pk).values_list("pk"):
        raise not_found("player")


def lock_club(club_id: str) -> Club:
    club = Club.objects.existing().select_for_update(no_key=True).filter(pk=club_id).first()
    if club is None:
        raise not_found("club")
    return club


def lock_clubs(club_ids: Iterable[str]) -> None:
    clubs = Club.objects.filter(pk__in=list(club_ids)).order_by("pk")
    list(clubs.select_for_update(no_key=True).values_list("pk"))

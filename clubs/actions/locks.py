"""A club's row is the lock for its members and its seasons. It comes last in the order of locks."""

from collections.abc import Iterable

from clubs.models import Club
from infra.problems import not_found


def lock_club(club_id: str) -> Club:
    club = Club.objects.existing().select_for_update(no_key=True).filter(pk=club_id).first()
    if club is None:
        raise not_found("club")
    return club


def lock_clubs(club_ids: Iterable[str]) -> None:
    clubs = Club.objects.filter(pk__in=list(club_ids)).order_by("pk")
    list(clubs.select_for_update(no_key=True).values_list("pk"))

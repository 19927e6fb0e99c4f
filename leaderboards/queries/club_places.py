"""Where a player's daily result stands in each of their clubs."""

import msgspec
from django.db.models import Count, Q

from accounts.models import Player
from clubs.queries import memberships_of
from daily.models import Challenge
from games.results import points_for
from leaderboards.models import ClubResult


class ClubPlace(msgspec.Struct):
    """Your place in a club. `club` is its id, and `players` counts the members with a result so far."""

    club: str
    name: str
    rank: int
    players: int
    points: int


def club_places(challenge: Challenge, player: Player) -> list[ClubPlace]:
    clubs = {each.club_id: each.club.name for each in memberships_of(player)}
    results = ClubResult.objects.filter(challenge=challenge)
    keys = dict(results.filter(club__in=clubs, player_id=player.pk).values_list("club", "key"))
    if not keys:
        return []
    key = next(iter(keys.values()))
    counts = (
        results.filter(club__in=keys)
        .values_list("club")
        .annotate(
            ahead=Count("key", filter=Q(key__lt=key)),
            behind=Count("key", filter=Q(key__gt=key)),
            size=Count("*"),
        )
    )
    places = {
        club_id: ClubPlace(club_id, clubs[club_id], ahead + 1, size, points_for(key, behind, size))
        for club_id, ahead, behind, size in counts
    }
    return [places[club_id] for club_id in clubs if club_id in places]

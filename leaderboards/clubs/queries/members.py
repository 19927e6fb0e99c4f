"""A club's members with their ratings, and the viewer's record against each."""

from datetime import timedelta

from msgspec.structs import asdict

from accounts.models import Player
from clubs.models import Membership
from clubs.queries import nobody_named, player_named, roster_of
from clubs.schemas import Named
from daily import days
from infra import clock
from infra.pages import page_slice
from leaderboards.clubs.schemas import HeadToHead, SeenMember
from leaderboards.rivalries.queries import records_in_club, rivalry_of
from races.models import RACES_TO_ESTABLISH, Rating

LATELY = timedelta(days=30)


def members_page(club_id: str, mode: str, viewer_id: int, *, number: int = 1) -> tuple[list[SeenMember], int]:
    """Returns a page of members, sorted by rating and then by name, and the number of members."""
    roster = roster_of(club_id)
    rated = Rating.objects.filter(
        mode=mode, races__gt=0, player__in=Membership.objects.current().filter(club=club_id).values("player")
    )
    ratings = {
        player_id: (round(mu), races) for player_id, mu, races in rated.values_list("player", "mu", "races")
    }
    order = sorted(
        roster.by_name(roster.members), key=lambda each: (0, -ratings[each][0]) if each in ratings else (1, 0)
    )
    listed = order[page_slice(number)]
    rivals, since = [each for each in listed if each != viewer_id], clock.today() - LATELY + days.DAY
    duels, races, dailies = records_in_club(club_id, viewer_id, rivals, since)
    members = []
    for each in listed:
        rating, count = ratings.get(each, (None, 0))
        provisional = 0 < count < RACES_TO_ESTABLISH
        role = roster.members[each].role
        records = dailies[each], races[each], duels[each]
        members.append(SeenMember(*roster.naming(each), role, rating, provisional, count, *records))
    return members, len(roster)


def member_named(club_id: str, name: str) -> tuple[Player, Named]:
    player, roster = player_named(name), roster_of(club_id)
    if player.pk not in roster:
        raise nobody_named()
    return player, Named(*roster.naming(player.pk))


def head_to_head(club_id: str, viewer: Player, name: str) -> HeadToHead:
    rival, named = member_named(club_id, name)
    met = rivalry_of(viewer, rival)
    return HeadToHead(
        **asdict(named), dailies=met.dailies, races=met.races, duels=met.duels, latest=met.latest_dailies
    )

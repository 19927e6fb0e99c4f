"""A club's members with their ratings, and the viewer's record against each."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from datetime import date, timedelta
from typing import Any, NamedTuple

from clubs.models import Membership
from clubs.queries import nobody_named, player_named, roster_of
from daily import days
from daily.models import Challenge
from infra import clock
from infra.api.paging import page_slice
from leaderboards.clubs.queries.days import short_result
from leaderboards.clubs.schemas import HeadToHead, Meeting, Record, SeenMember
from leaderboards.models import ClubResult
from races.models import RACES_TO_ESTABLISH, Rating, Seat

LATELY = timedelta(days=30)
MOST_MEETINGS = 10
_LATEST_CHALLENGES = 100


class _Met(NamedTuple):
    """A challenge or a race that both players were in, with their keys or ranks. Lower is better."""

    rival: int
    at: Any
    own: Any
    theirs: Any

    @property
    def outcome(self) -> str:
        return "ahead" if self.own < self.theirs else "behind" if self.own > self.theirs else "level"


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
    dailies = _records(_daily_meetings(club_id, viewer_id, rivals, since))
    races = _records(_race_meetings(viewer_id, rivals, since))
    members = []
    for each in listed:
        rating, count = ratings.get(each, (None, 0))
        provisional = 0 < count < RACES_TO_ESTABLISH
        role = roster.members[each].role
        members.append(
            SeenMember(*roster.naming(each), role, rating, provisional, count, dailies[each], races[each])
        )
    return members, len(roster)


def head_to_head(club_id: str, viewer_id: int, name: str) -> HeadToHead:
    rival, roster = player_named(name).pk, roster_of(club_id)
    if rival not in roster:
        raise nobody_named()
    rivals = [rival] if rival != viewer_id else []
    met = {each.at: each for each in _daily_meetings(club_id, viewer_id, rivals, None)}
    # Challenges are made day by day, so the latest are among those with the highest ids.
    lately = Challenge.objects.filter(pk__in=sorted(met)[-_LATEST_CHALLENGES:]).order_by("-date", "mode")
    latest = [
        Meeting(day, mode, met[pk].outcome, short_result(met[pk].own), short_result(met[pk].theirs))
        for pk, day, mode in lately.values_list("pk", "date", "mode")[:MOST_MEETINGS]
    ]
    races = _records(_race_meetings(viewer_id, rivals, None))
    return HeadToHead(*roster.naming(rival), _records(met.values())[rival], races[rival], latest)


def _daily_meetings(club_id: str, viewer_id: int, rivals: Collection[int], since: date | None) -> list[_Met]:
    """Returns the challenges that the viewer and each rival both played. Matching in SQL is slower."""
    results = ClubResult.objects.filter(club=club_id)
    played = results.filter(player_id=viewer_id, challenge__date__gte=since or date.min)
    own = dict(played.values_list("challenge", "key"))
    if not own:
        return []
    theirs = results.filter(player_id__in=rivals, challenge__gte=min(own))
    rows = theirs.values_list("player_id", "challenge", "key")
    return [_Met(rival, at, own[at], key) for rival, at, key in rows if at in own]


def _race_meetings(viewer_id: int, rivals: Collection[int], since: date | None) -> list[_Met]:
    """Returns the races that the viewer and each rival both played live, inside the club or outside."""
    placed = Seat.objects.filter(role=Seat.Role.PLAYER, rank__isnull=False)
    seats = placed.filter(player=viewer_id, race__voided=False)
    if since:
        seats = seats.filter(race__ended_at__gte=days.opens_at(since))
    # Merging a guest can give a player two seats in one race. The better one counts.
    own = dict(seats.order_by("-rank").values_list("race", "rank"))
    theirs = placed.filter(player__in=rivals, race__in=seats.values("race"))
    rows = theirs.values_list("player", "race", "rank")
    return [_Met(rival, race, own[race], rank) for rival, race, rank in rows if race in own]


def _records(meetings: Iterable[_Met]) -> defaultdict[int, Record]:
    records: defaultdict[int, Record] = defaultdict(Record)
    for (rival, outcome), times in Counter((each.rival, each.outcome) for each in meetings).items():
        setattr(records[rival], outcome, times)
    return records

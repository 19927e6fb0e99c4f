"""A club's members with their ratings, and the viewer's record against each."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date, timedelta
from typing import Any

from django.db.models import Count, F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Sign

from clubs.models import Membership
from clubs.queries import nobody_named, player_named, roster_of
from daily import days
from daily.models import Challenge
from leaderboards.clubs.queries.days import figures_in
from leaderboards.clubs.schemas import HeadToHead, Meeting, Record, SeenMember, ShortResult
from leaderboards.models import ClubResult
from leaderboards.queries.standings import PAGE_SIZE
from races.models import RACES_TO_ESTABLISH, Rating, Seat

LATELY = timedelta(days=30)
MOST_MEETINGS = 10
_OUTCOMES = {1: "ahead", 0: "level", -1: "behind"}
"""By the sign of the rival's key or rank less one's own."""


def members_page(club_id: str, mode: str, viewer_id: int, *, number: int = 1) -> tuple[list[SeenMember], int]:
    """By rating and then by name, and how many members there are."""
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
    listed = order[(number - 1) * PAGE_SIZE : number * PAGE_SIZE]
    rivals, since = (
        [each for each in listed if each != viewer_id],
        days.today() - LATELY + days.DAY,
    )
    dailies, races = (
        _daily_records(club_id, viewer_id, rivals, since),
        _race_records(viewer_id, rivals, since),
    )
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
    met = _against(club_id, viewer_id, rivals).order_by("-challenge__date", "challenge__mode")
    latest = [
        Meeting(day, mode, _OUTCOMES[sign], ShortResult(*figures_in(own)), ShortResult(*figures_in(key)))
        for day, mode, sign, own, key in met.values_list(
            "challenge__date", "challenge__mode", "sign", "own", "key"
        )[:MOST_MEETINGS]
    ]
    dailies = _daily_records(club_id, viewer_id, rivals, None)[rival]
    return HeadToHead(*roster.naming(rival), dailies, _race_records(viewer_id, rivals, None)[rival], latest)


def _against(club_id: str, viewer_id: int, rivals: Collection[int]) -> QuerySet[Any]:
    """The rivals' results in challenges that the viewer has one in too."""
    results = ClubResult.objects.filter(club=club_id)
    own = results.filter(player_id=viewer_id)
    key = Subquery(own.filter(challenge=OuterRef("challenge")).values("key"))
    theirs = results.filter(player_id__in=rivals, challenge__in=own.values("challenge"))
    return theirs.annotate(own=key, sign=Sign(F("key") - F("own")))


def _daily_records(
    club_id: str, viewer_id: int, rivals: Collection[int], since: date | None
) -> defaultdict[int, Record]:
    met = _against(club_id, viewer_id, rivals)
    if since:
        met = met.filter(challenge__in=Challenge.objects.filter(date__gte=since))
    return _records(met.values_list("player_id", "sign").annotate(times=Count("*")))


def _race_records(viewer_id: int, rivals: Collection[int], since: date | None) -> defaultdict[int, Record]:
    """Of races that both played live, whether or not in this club's rooms."""
    placed = Seat.objects.filter(role=Seat.Role.PLAYER, rank__isnull=False)
    own = placed.filter(player=viewer_id, race__voided=False)
    if since:
        own = own.filter(race__ended_at__gte=days.opens_at(since))
    rank = Subquery(
        placed.filter(player=viewer_id, race=OuterRef("race")).order_by("rank").values("rank")[:1]
    )
    met = placed.filter(player__in=rivals, race__in=own.values("race")).annotate(sign=Sign(F("rank") - rank))
    return _records(met.values_list("player", "sign").annotate(times=Count("*")))


def _records(counts: Iterable[tuple[int, int, int]]) -> defaultdict[int, Record]:
    records: defaultdict[int, Record] = defaultdict(Record)
    for player_id, sign, times in counts:
        setattr(records[player_id], _OUTCOMES[sign], times)
    return records

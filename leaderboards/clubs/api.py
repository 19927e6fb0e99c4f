"""A club's tables. Who is in it, and how it is run, is in `workflows.api.clubs`."""

import msgspec
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.models import Membership
from clubs.queries import calendar_of, membership_in, present_season
from clubs.schemas import SeenSeason
from daily.api.views import DAY, MODE
from daily.days import parse_day
from games.queries import mode_named
from infra.api.paging import PageSerializer, next_page_url, page_number
from infra.api.views import PublicView, operation, validated
from leaderboards.api.serializers import MembersPageSerializer
from leaderboards.api.views import Listing
from leaderboards.clubs.actions import recount_if_asked
from leaderboards.clubs.queries.days import day_page
from leaderboards.clubs.queries.members import head_to_head, members_page
from leaderboards.clubs.queries.seasons import champions_of, is_over, season_named, season_page, seen_season
from leaderboards.clubs.queries.today import TodayView
from leaderboards.clubs.results import modes_in
from leaderboards.clubs.schemas import (
    Champions,
    ClubStanding,
    ClubToday,
    HeadToHead,
    SeasonStanding,
    SeenMember,
)

MONTH = OpenApiParameter(
    "month", str, "path", description="`current`, a month like `2026-12`, or any day of the season."
)


class ClubBoard(Listing):
    results: list[ClubStanding]
    own: ClubStanding | None


class SeasonBoard(Listing):
    """A page of a season's table. Until the season is `over`, it includes today's points so far."""

    results: list[SeasonStanding]
    own: SeasonStanding | None
    month: str
    modes: list[str]
    over: bool
    rules: SeenSeason


class ChampionList(msgspec.Struct):
    results: list[Champions]
    next: None = None


class MemberList(Listing):
    """A page of a club's members. Their ratings are those in `mode`."""

    results: list[SeenMember]
    mode: str


def _member(request: Request, club_id: str) -> Membership:
    membership = membership_in(club_id, request.user.pk)
    recount_if_asked([club_id])
    return membership


class Today(PublicView):
    @operation("Read a club's day: who has played, the season's leaders, and what is on", ClubToday)
    def get(self, request: Request, club_id: str) -> Response:
        own = _member(request, club_id)
        return Response(TodayView(own.club).seen_by(own.player_id, ClubToday))


class Daily(PublicView):
    @operation("Read a club's board for a day", ClubBoard, parameters=[DAY, MODE, PageSerializer])
    def get(self, request: Request, club_id: str, day: str, mode: str) -> Response:
        own = _member(request, club_id)
        page = day_page(club_id, parse_day(day), mode_named(mode), own.player_id, number=page_number(request))
        return Response(ClubBoard(page.size, next_page_url(request, page.size), page.standings, page.own))


class Seasons(PublicView):
    @operation("List a club's past champions, the latest first", ChampionList)
    def get(self, request: Request, club_id: str) -> Response:
        return Response(ChampionList(champions_of(_member(request, club_id).club_id)))


class OneSeason(PublicView):
    @operation("Read a season's table", SeasonBoard, parameters=[MONTH, PageSerializer])
    def get(self, request: Request, club_id: str, month: str) -> Response:
        own = _member(request, club_id)
        season = season_named(own.club, calendar_of(club_id), month)
        page = season_page(club_id, season, own.player_id, number=page_number(request))
        about = f"{season.last_day:%Y-%m}", modes_in(season), is_over(season), seen_season(season)
        following = next_page_url(request, page.size)
        return Response(SeasonBoard(page.size, following, page.standings, page.own, *about))


class Members(PublicView):
    @operation("List a club's members, by rating", MemberList, parameters=[MembersPageSerializer])
    def get(self, request: Request, club_id: str) -> Response:
        own, asked = _member(request, club_id), validated(MembersPageSerializer, request.GET)
        mode = asked.get("mode") or modes_in(present_season(club_id))[0]
        members, count = members_page(club_id, mode, own.player_id, number=asked["page"])
        return Response(MemberList(count, next_page_url(request, count), members, mode))


class OneMember(PublicView):
    @operation("Read your record against another member", HeadToHead)
    def get(self, request: Request, club_id: str, name: str) -> Response:
        return Response(head_to_head(club_id, _member(request, club_id).player, name))

from typing import Any

import msgspec
from django.utils.translation import gettext as _
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.credentials.authentication import optional_player, require_player
from clubs.queries import club_ids_of
from daily.api.views import DAY, MODE
from daily.days import parse_day
from daily.queries import opened_challenge
from games.play.endings import expire_overdue_games
from games.queries import mode_named
from infra import clock, lanes
from infra.addresses import absolute_url
from infra.api.paging import next_page_url
from infra.api.views import PublicView, operation, validated
from infra.problems import Problem
from leaderboards.api.serializers import BoardPageSerializer, DailyPageSerializer
from leaderboards.boards import BoardName, Kind
from leaderboards.clubs.actions import recount_if_asked
from leaderboards.queries.outcomes import Outcome, outcome_of
from leaderboards.queries.standings import (
    DailyStanding,
    Page,
    PointsStanding,
    StreakStanding,
    daily_page,
    points_page,
    streaks_page,
)


class Listing(msgspec.Struct):
    count: int
    next: str | None


class DailyBoard(Listing):
    """A page of a day's board. `own` is your standing, on any page, or as a guest where you would stand."""

    results: list[DailyStanding]
    own: DailyStanding | None


class PointsBoard(Listing):
    results: list[PointsStanding]
    own: PointsStanding | None


class StreaksBoard(Listing):
    results: list[StreakStanding]
    own: StreakStanding | None


def _answer(
    request: Request, shape: type[DailyBoard | PointsBoard | StreaksBoard], page: Page[Any]
) -> Response:
    return Response(shape(page.size, next_page_url(request, page.size), page.standings, page.own))


def _points(request: Request, name: BoardName) -> Response:
    asked = validated(BoardPageSerializer, request.GET)
    page = points_page(name._replace(bots=asked["bots"]), optional_player(request), number=asked["page"])
    return _answer(request, PointsBoard, page)


class Daily(PublicView):
    @operation("Read a day's board", DailyBoard, parameters=[DAY, MODE, DailyPageSerializer])
    def get(self, request: Request, day: str, mode: str) -> Response:
        asked = validated(DailyPageSerializer, request.GET)
        viewer, when, mode = optional_player(request), parse_day(day), mode_named(mode)
        expire_overdue_games(viewer)
        page = daily_page(when, mode, viewer, by=asked["by"], bots=asked["bots"], number=asked["page"])
        return _answer(request, DailyBoard, page)


@lanes.CHARTS.holds
class OwnOutcome(APIView):
    @operation(
        "Read how your attempt compares with the rest of its day, and get text to share",
        Outcome,
        parameters=[DAY, MODE],
    )
    def get(self, request: Request, day: str, mode: str) -> Response:
        challenge = opened_challenge(parse_day(day), mode_named(mode))
        expire_overdue_games(require_player(request))
        recount_if_asked(club_ids_of(require_player(request)))
        outcome = outcome_of(challenge, require_player(request), absolute_url("/", request))
        if outcome is None:
            raise Problem("not_found", _("You have no result in this challenge."), status=404)
        return Response(outcome)


class Period(PublicView):
    @operation(
        "Read the points of the week or the month that holds a day",
        PointsBoard,
        parameters=[DAY, MODE, BoardPageSerializer],
    )
    def get(self, request: Request, kind: str, day: str, mode: str) -> Response:
        return _points(request, BoardName.covering(kind, mode_named(mode), parse_day(day)))


class AllTime(PublicView):
    @operation("Read the all-time points", PointsBoard, parameters=[MODE, BoardPageSerializer])
    def get(self, request: Request, mode: str) -> Response:
        return _points(request, BoardName.covering(Kind.ALL_TIME, mode_named(mode), clock.today()))


class Streaks(PublicView):
    @operation("Read the longest streaks", StreaksBoard, parameters=[BoardPageSerializer])
    def get(self, request: Request) -> Response:
        asked = validated(BoardPageSerializer, request.GET)
        page = streaks_page(optional_player(request), bots=asked["bots"], number=asked["page"])
        return _answer(request, StreaksBoard, page)

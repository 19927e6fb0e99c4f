import msgspec
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller, visitor
from daily.actions.attempts import attempt_today, practise_challenge
from daily.days import month_end, parse_day, parse_month
from daily.queries import archive, day_of, opened_challenge
from daily.schemas import ArchiveDay, Day
from daily.streaks import Streak, streak_of
from games.api.views import game_response
from games.deals.proof import Proof, proof_of
from games.engine import MODES
from games.play.endings import expire_overdue_games
from games.queries import mode_named
from games.schemas import SeenGame
from infra.api.schemas import described

DAY = OpenApiParameter("day", str, "path", description="`today`, or a date like `2026-12-25`.")
MODE = OpenApiParameter("mode", str, "path", enum=list(MODES))


class ArchiveMonth(msgspec.Struct):
    results: list[ArchiveDay]
    next: None = None


class Archive(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="List a month's days of challenges, with how many one attempted and won",
        parameters=[OpenApiParameter("month", str, "path", description="Like `2026-12`.")],
        responses={200: described(ArchiveMonth)},
    )
    def get(self, request: Request, month: str) -> Response:
        first = parse_month(month)
        return Response(ArchiveMonth(list(archive(visitor(request), first, month_end(first)).values())))


class OneDay(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="Read a day's challenges, with one's own attempts",
        parameters=[DAY],
        responses={200: described(Day)},
    )
    def get(self, request: Request, day: str) -> Response:
        expire_overdue_games(visitor(request))
        return Response(day_of(visitor(request), parse_day(day)))


class TodaysAttempt(APIView):
    @extend_schema(
        summary="Start or resume one's attempt at today's challenge",
        parameters=[MODE],
        request=None,
        responses={200: described(SeenGame)},
    )
    def post(self, request: Request, mode: str) -> Response:
        return game_response(attempt_today(caller(request), mode_named(mode)))


class ChallengePractice(APIView):
    @extend_schema(
        summary="Play a challenge's deal as practice",
        parameters=[DAY, MODE],
        request=None,
        responses={201: described(SeenGame)},
    )
    def post(self, request: Request, day: str, mode: str) -> Response:
        challenge = opened_challenge(parse_day(day), mode_named(mode))
        return game_response(practise_challenge(caller(request), challenge), status=201)


class ChallengeProof(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="Read an unsealed challenge's whole deal and its solution",
        parameters=[DAY, MODE],
        responses={200: described(Proof)},
    )
    def get(self, request: Request, day: str, mode: str) -> Response:
        return Response(proof_of(opened_challenge(parse_day(day), mode_named(mode)).deal))


class OwnStreak(APIView):
    @extend_schema(summary="Read one's streak", responses={200: described(Streak)})
    def get(self, request: Request) -> Response:
        return Response(streak_of(caller(request)))

import msgspec
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.credentials.authentication import optional_player, require_player
from daily.actions.attempts import attempt_today, practise_challenge
from daily.days import month_end, parse_day, parse_month
from daily.queries import archive, day_of, opened_challenge
from daily.schemas import ArchiveDay, Day
from daily.streaks import Streak, streak_of
from games.api.traces import trace_game
from games.api.views import CARDS, game_response, wants_cards
from games.deals.proof import Proof, proof_of
from games.engine import MODES
from games.play.endings import expire_overdue_games
from games.queries import mode_named
from games.schemas import SeenGame
from infra.api.views import PublicView, operation

DAY = OpenApiParameter("day", str, "path", description="`today`, or a date like `2026-12-25`.")
MODE = OpenApiParameter("mode", str, "path", enum=list(MODES))


class ArchiveMonth(msgspec.Struct):
    results: list[ArchiveDay]
    next: None = None


class Archive(PublicView):
    @operation(
        "List a month's days of challenges, with how many you attempted and won",
        ArchiveMonth,
        parameters=[OpenApiParameter("month", str, "path", description="Like `2026-12`.")],
    )
    def get(self, request: Request, month: str) -> Response:
        first = parse_month(month)
        days = archive(optional_player(request), first, month_end(first))
        return Response(ArchiveMonth(list(days.values())))


class OneDay(PublicView):
    @operation("Read a day's challenges, with your own attempts", Day, parameters=[DAY])
    def get(self, request: Request, day: str) -> Response:
        expire_overdue_games(optional_player(request))
        return Response(day_of(optional_player(request), parse_day(day)))


class TodaysAttempt(APIView):
    @operation("Start or resume your attempt at today's challenge", SeenGame, parameters=[MODE, CARDS])
    def post(self, request: Request, mode: str) -> Response:
        shown = wants_cards(request)
        game = attempt_today(require_player(request), mode_named(mode), shown=shown)
        trace_game(request, response := game_response(game, with_cards=shown), game)
        return response


class ChallengePractice(APIView):
    @operation("Play a challenge's deal as practice", SeenGame, status=201, parameters=[DAY, MODE, CARDS])
    def post(self, request: Request, day: str, mode: str) -> Response:
        challenge = opened_challenge(parse_day(day), mode_named(mode))
        game = practise_challenge(require_player(request), challenge, shown=wants_cards(request))
        return game_response(game, status=201, with_cards=game.shown)


class ChallengeProof(PublicView):
    @operation("Read an unsealed challenge's whole deal and its solution", Proof, parameters=[DAY, MODE])
    def get(self, request: Request, day: str, mode: str) -> Response:
        return Response(proof_of(opened_challenge(parse_day(day), mode_named(mode)).deal))


class OwnStreak(APIView):
    @operation("Read your streak", Streak)
    def get(self, request: Request) -> Response:
        return Response(streak_of(require_player(request)))

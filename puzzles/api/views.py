from django.utils.translation import gettext as _
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.credentials.authentication import optional_player, require_player
from infra import clock, lanes
from infra.api.views import PublicView, operation, validated
from infra.problems import Problem
from puzzles.actions import attempt_puzzle, report_series
from puzzles.api.serializers import (
    NextPuzzleSerializer,
    PuzzleAttemptSerializer,
    PuzzleListSerializer,
    SeriesSerializer,
)
from puzzles.choosing import PuzzleSet, choose, near_rating
from puzzles.collection import daily_puzzle, shipped
from puzzles.queries import export_of, find_puzzle, standing_of
from puzzles.schemas import (
    AttemptReport,
    PuzzleExport,
    PuzzleList,
    PuzzleStanding,
    SeenPuzzle,
    SeriesReport,
    seen_puzzle,
)


class Puzzles(PublicView):
    @operation(
        "Get puzzles with their solutions, to play with no further request",
        PuzzleList,
        parameters=[PuzzleListSerializer],
    )
    def get(self, request: Request) -> Response:
        wanted = validated(PuzzleListSerializer, request.query_params)
        return Response(PuzzleList(choose(optional_player(request), **wanted)))


class NextPuzzle(APIView):
    @operation("Get a new puzzle near your rating", SeenPuzzle, parameters=[NextPuzzleSerializer])
    def get(self, request: Request) -> Response:
        chosen = near_rating(require_player(request), **validated(NextPuzzleSerializer, request.query_params))
        if not chosen:
            raise Problem("not_found", _("No puzzle of this mode has that theme."), status=404)
        return Response(seen_puzzle(shipped()[chosen[0]]))


class DailyPuzzle(PublicView):
    @operation("Read today's puzzle", SeenPuzzle)
    def get(self, request: Request) -> Response:
        return Response(seen_puzzle(daily_puzzle(clock.today())))


class OnePuzzle(PublicView):
    @operation("Read a puzzle", SeenPuzzle)
    def get(self, request: Request, puzzle_id: str) -> Response:
        return Response(seen_puzzle(find_puzzle(puzzle_id, request.user.pk)))


class Attempts(APIView):
    @operation("Attempt a puzzle, or give it up", AttemptReport, request=PuzzleAttemptSerializer)
    def post(self, request: Request, puzzle_id: str) -> Response:
        puzzle = find_puzzle(puzzle_id, request.user.pk)
        line = validated(PuzzleAttemptSerializer, request.data)["line"]
        return Response(attempt_puzzle(require_player(request), puzzle, line))


class Series(APIView):
    @operation("Report a streak or a rush, as far as it has got", SeriesReport, request=SeriesSerializer)
    def post(self, request: Request) -> Response:
        body = validated(SeriesSerializer, request.data)
        # With no player, only shipped puzzles are found.
        lines = [(find_puzzle(each["puzzle"], None), each["line"]) for each in body["attempts"]]
        return Response(report_series(require_player(request), PuzzleSet(body["set"]), lines))


class OwnStanding(APIView):
    @operation("Read your puzzle rating, your themes and what is waiting", PuzzleStanding)
    def get(self, request: Request) -> Response:
        return Response(standing_of(require_player(request)))


@lanes.EXPORTS.holds
class OwnExport(APIView):
    @operation("Export all your attempts at puzzles", PuzzleExport)
    def get(self, request: Request) -> Response:
        return Response(export_of(require_player(request)))

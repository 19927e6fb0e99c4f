from rest_framework import serializers
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.credentials.authentication import require_player
from games.models import Game
from games.play.endings import expire_if_overdue
from games.queries import find_game, own_game
from infra import lanes
from infra.api.views import operation, validated
from infra.rate_limits import client_address
from reviews.actions import note_review_seen, request_assist, request_review, request_reviews
from reviews.models import Assist
from reviews.queries import assist_of, compared_games, review_of, rivals_of
from reviews.schemas import AssistReport, ReviewReport, RivalList


class QuestionSerializer(serializers.Serializer[None]):
    question = serializers.ChoiceField(Assist.Question.choices)


def _review_response(game: Game, request: Request) -> Response:
    report = review_of(game, request.user.pk)
    if report.status == "done":
        note_review_seen(game, request.user.pk)
    return Response(report)


@lanes.REVIEWS.holds
class GameReview(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @operation("Read a game's review, finished or not", ReviewReport)
    def get(self, request: Request, game_id: str) -> Response:
        game = expire_if_overdue(find_game(game_id))
        return _review_response(game, request)

    @operation("Ask for the review of an unsealed game, or of your own finished one", ReviewReport)
    def post(self, request: Request, game_id: str) -> Response:
        game = expire_if_overdue(find_game(game_id))
        request_review(game, require_player(request), client_address(request))
        return _review_response(game, request)


@lanes.REVIEWS.holds
class GameRivals(APIView):
    @operation("Compare a game with others of a race or round that you played in", RivalList)
    def get(self, request: Request, game_id: str) -> Response:
        return Response(RivalList(rivals_of(expire_if_overdue(find_game(game_id)), request.user.pk)))

    @operation("Ask for reviews of the games that a game is compared with", RivalList)
    def post(self, request: Request, game_id: str) -> Response:
        game = expire_if_overdue(find_game(game_id))
        request_reviews(
            compared_games(game, request.user.pk), require_player(request), client_address(request)
        )
        return Response(RivalList(rivals_of(game, request.user.pk)))


@lanes.REVIEWS.holds
class GameAssist(APIView):
    @operation("Read the answer to your latest question to the solver", AssistReport)
    def get(self, request: Request, game_id: str) -> Response:
        return Response(assist_of(expire_if_overdue(own_game(game_id, request.user.pk))))

    @operation(
        "Ask the solver about a practice game, which marks it as assisted",
        AssistReport,
        request=QuestionSerializer,
    )
    def post(self, request: Request, game_id: str) -> Response:
        game = expire_if_overdue(own_game(game_id, request.user.pk))
        request_assist(game, validated(QuestionSerializer, request.data)["question"], client_address(request))
        return Response(assist_of(game))

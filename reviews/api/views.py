from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from games.play.endings import expire_if_overdue
from games.queries import find_game, own_game
from infra.api.formats import validated
from infra.api.schemas import described
from infra.rate_limits import client_of
from reviews.actions import request_assist, request_review
from reviews.models import Assist
from reviews.queries import assist_of, review_of
from reviews.schemas import AssistReport, ReviewReport


class QuestionSerializer(serializers.Serializer[None]):
    question = serializers.ChoiceField(Assist.Question.choices)


class GameReview(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(summary="Read a game's review, finished or not", responses={200: described(ReviewReport)})
    def get(self, request: Request, game_id: str) -> Response:
        return Response(review_of(expire_if_overdue(find_game(game_id))))

    @extend_schema(
        summary="Ask for an unsealed game's review", request=None, responses={200: described(ReviewReport)}
    )
    def post(self, request: Request, game_id: str) -> Response:
        game = expire_if_overdue(find_game(game_id))
        request_review(game, caller(request), client_of(request))
        return Response(review_of(game))


class GameAssist(APIView):
    @extend_schema(
        summary="Read the answer to one's latest question", responses={200: described(AssistReport)}
    )
    def get(self, request: Request, game_id: str) -> Response:
        return Response(assist_of(expire_if_overdue(own_game(game_id, request.user.pk))))

    @extend_schema(
        summary="Ask the solver about a practice game, which marks it as assisted",
        request=QuestionSerializer,
        responses={200: described(AssistReport)},
    )
    def post(self, request: Request, game_id: str) -> Response:
        game = expire_if_overdue(own_game(game_id, request.user.pk))
        request_assist(game, validated(QuestionSerializer, request.data)["question"], client_of(request))
        return Response(assist_of(game))

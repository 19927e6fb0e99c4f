from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import visitor
from daily.api.views import MODE
from games.queries import mode_named
from infra.api.schemas import described
from profiles.queries import Profile, find_player, profile_of
from profiles.trends import Trends, trends_of


class PlayerProfile(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="Read a player's statistics",
        description="A private profile, or a guest's, answers 403 to everyone but its owner.",
        responses={200: described(Profile)},
    )
    def get(self, request: Request, name: str) -> Response:
        return Response(profile_of(find_player(name, visitor(request))))


class PlayerTrends(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="Read how a player's latest games in one mode have gone",
        parameters=[MODE],
        responses={200: described(Trends)},
    )
    def get(self, request: Request, name: str, mode: str) -> Response:
        return Response(trends_of(find_player(name, visitor(request)), mode_named(mode)))

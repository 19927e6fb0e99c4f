import msgspec
from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.credentials.authentication import require_player
from games.api.serializers import ModeField
from games.history.export import FORMATS, export
from games.history.queries import OutcomeFilter, games_of
from games.history.schemas import ListedGame, listed
from games.play.endings import expire_overdue_games
from games.policies import policies
from infra import lanes
from infra.api.paging import NewestFirst
from infra.api.views import operation, validated


class HistoryFilters(serializers.Serializer[None]):
    mode = ModeField(required=False)
    kind = serializers.ChoiceField(list(policies()), required=False)
    outcome = serializers.ChoiceField(
        [outcome.value for outcome in OutcomeFilter],
        required=False,
        help_text="`lost` is resigned or expired.",
    )


class GameList(msgspec.Struct):
    results: list[ListedGame]
    next: str | None


class MyGames(APIView):
    @operation(
        "List your games, newest first",
        GameList,
        parameters=[HistoryFilters, OpenApiParameter("cursor", description="As given in `next`.")],
    )
    def get(self, request: Request) -> Response:
        filters = validated(HistoryFilters, request.query_params)
        expire_overdue_games(require_player(request))
        pages = NewestFirst()
        games = pages.paginate_queryset(games_of(require_player(request), **filters), request) or []
        return Response(GameList(listed(games), pages.get_next_link()))


@lanes.EXPORTS.holds
class MyExport(APIView):
    @extend_schema(
        summary="Download all of your games",
        description="`jsonl` holds every unsealed game whole, as input for `spiderette replay`; its first "
        "line lists the sealed ones under `withheld`. `xlsx` and `csv` hold every game's figures.",
        parameters=[OpenApiParameter("file_format", location=OpenApiParameter.PATH, enum=list(FORMATS))],
        responses={
            (200, media_type.partition(";")[0]): OpenApiTypes.BINARY if name == "xlsx" else OpenApiTypes.STR
            for name, (media_type, _) in FORMATS.items()
        },
    )
    def get(self, request: Request, file_format: str) -> StreamingHttpResponse:
        return export(require_player(request), file_format)

from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.credentials.authentication import optional_player, require_player
from duels.actions import attempts, blocking, challenges
from duels.actions.endings import advance, advance_duels_of
from duels.api.serializers import BlockSerializer, NewDuelSerializer
from duels.models import Duel
from duels.presenting import seen_duel, seen_duels
from duels.queries import blocked_by, duels_of, find_duel, player_called
from duels.schemas import BlockedPlayer, BlockList, DuelList, SeenDuel
from games.api.traces import trace_game
from games.api.views import CARDS, game_response, wants_cards
from games.play.endings import expire_if_overdue
from games.schemas import SeenGame
from infra.api.paging import NewestFirst
from infra.api.views import PublicView, operation, validated


class Duels(APIView):
    @operation(
        "List your duels, newest first",
        DuelList,
        parameters=[OpenApiParameter("cursor", description="As given in `next`.")],
    )
    def get(self, request: Request) -> Response:
        player, pages = require_player(request), NewestFirst()
        advance_duels_of(player)
        duels = pages.paginate_queryset(duels_of(player), request) or []
        return Response(DuelList(seen_duels(duels, player), pages.get_next_link()))

    @operation(
        "Challenge a player, make a link, or duel anyone", SeenDuel, status=201, request=NewDuelSerializer
    )
    def post(self, request: Request) -> Response:
        body, player = validated(NewDuelSerializer, request.data), require_player(request)
        terms = challenges.Terms(body["mode"], body["by"], body["days"])
        if body["anyone"]:
            duel = attempts.seek(player, terms)
        else:
            opponent = player_called(body["opponent"]) if body.get("opponent") else None
            duel = challenges.challenge(player, terms, opponent)
        return Response(seen_duel(duel, player), status=201)


class OneDuel(PublicView):
    @operation("Read your own duel, a finished one, or a link that nobody has taken", SeenDuel)
    def get(self, request: Request, duel_id: str) -> Response:
        advance(Duel.objects.filter(pk=duel_id))
        viewer = optional_player(request)
        return Response(seen_duel(find_duel(duel_id, viewer), viewer))


class DuelAttempt(APIView):
    @operation("Start or resume your game in a duel, which accepts it", SeenGame, parameters=[CARDS])
    def post(self, request: Request, duel_id: str) -> Response:
        shown = wants_cards(request)
        game = expire_if_overdue(attempts.attempt(duel_id, require_player(request)))
        trace_game(request, response := game_response(game, with_cards=shown), game)
        return response


class Decline(APIView):
    @operation("Decline a challenge, or withdraw your own before you have played", SeenDuel)
    def post(self, request: Request, duel_id: str) -> Response:
        player = require_player(request)
        return Response(seen_duel(challenges.decline(duel_id, player), player))


class Rematch(APIView):
    @operation("Ask for a rematch, or get the one that is already open", SeenDuel, status=201)
    def post(self, request: Request, duel_id: str) -> Response:
        player = require_player(request)
        return Response(seen_duel(challenges.rematch(duel_id, player), player), status=201)


class Blocks(APIView):
    @operation("List the players whom you have blocked", BlockList)
    def get(self, request: Request) -> Response:
        return Response(
            BlockList([BlockedPlayer(each.username) for each in blocked_by(require_player(request))])
        )

    @operation("Block a player from duels with you", None, status=204, request=BlockSerializer)
    def post(self, request: Request) -> Response:
        blocking.block(
            require_player(request), player_called(validated(BlockSerializer, request.data)["player"])
        )
        return Response(status=204)


class OneBlock(APIView):
    @operation("Unblock a player", None, status=204)
    def delete(self, request: Request, name: str) -> Response:
        blocking.unblock(require_player(request), name)
        return Response(status=204)

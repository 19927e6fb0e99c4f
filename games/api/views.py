import msgspec
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.credentials.authentication import require_player
from games.api.serializers import NewGameSerializer
from games.deals.proof import Proof, proof_of
from games.models import Game
from games.play import practice
from games.play.endings import expire_if_overdue, resign
from games.play.pausing import set_paused
from games.play.start import start_clock
from games.play.state import log_of
from games.queries import find_game, own_game
from games.schemas import LogEntry, SeenGame, seen_game
from infra.api.views import PublicView, operation, validated
from infra.problems import bad_field

CARDS = OpenApiParameter(
    "cards",
    enum=["now", "socket"],
    description="With `socket`, a new game is `waiting`, its clock stopped, until its socket opens.",
)


class Log(msgspec.Struct):
    """A player's actions, and the server's own entries: `assist`, `expire` and `free-hint`."""

    entries: list[LogEntry]


def wants_cards(request: Request) -> bool:
    """Returns whether the answer to a new game should show its cards, which starts its clock."""
    if (cards := request.GET.get("cards", "now")) not in ("now", "socket"):
        raise bad_field("cards", _("Give “now” or “socket”."))
    return cards == "now"


def game_response(game: Game, status: int = 200, *, with_cards: bool = True) -> Response:
    """Answers with the game as its player sees it. Never send this to anyone else."""
    return Response(seen_game(start_clock(game) if with_cards else game), status=status)


def _own_game(request: Request, game_id: str) -> Game:
    return expire_if_overdue(own_game(game_id, request.user.pk))


def _check_mode(body: dict[str, object], mode: str) -> None:
    if body.get("mode", mode) != mode:
        raise bad_field("mode", _("That deal is of %(mode)s. Leave the mode out.") % {"mode": mode})


class Games(APIView):
    @operation("Start a practice game", SeenGame, status=201, request=NewGameSerializer, parameters=[CARDS])
    def post(self, request: Request) -> Response:
        body, player = validated(NewGameSerializer, request.data), require_player(request)
        shown = wants_cards(request)
        if "position" in body:
            _check_mode(body, body["position"].mode.name)
            game = practice.practise_position(player, body["position"], shown=shown)
        elif "deal_of" in body:
            played = expire_if_overdue(find_game(body["deal_of"]))
            _check_mode(body, played.mode)
            game = practice.practise_again(player, played, body.get("seq"), shown=shown)
        else:
            game = practice.practise(player, body["mode"], body.get("difficulty"), shown=shown)
        return game_response(game, status=201, with_cards=shown)


class OneGame(APIView):
    @operation("Read your own game", SeenGame)
    def get(self, request: Request, game_id: str) -> Response:
        return game_response(_own_game(request, game_id))


class Resignation(APIView):
    @operation("Resign without a socket", SeenGame)
    def post(self, request: Request, game_id: str) -> Response:
        return game_response(resign(_own_game(request, game_id)))


class Pause(APIView):
    @operation("Pause a practice game: its clock stops, and its cards are hidden", SeenGame)
    def post(self, request: Request, game_id: str) -> Response:
        return game_response(set_paused(start_clock(_own_game(request, game_id)), True))


class Resumption(APIView):
    @operation("Resume a paused game", SeenGame)
    def post(self, request: Request, game_id: str) -> Response:
        return game_response(set_paused(_own_game(request, game_id), False))


class GameLog(PublicView):
    @operation("Read the log of your own game, or of an unsealed one", Log)
    def get(self, request: Request, game_id: str) -> Response:
        game = expire_if_overdue(find_game(game_id))
        if game.player_id != request.user.pk:
            game.check_unsealed()
        return Response(Log([LogEntry(*entry) for entry in log_of(game)]))


class GameProof(PublicView):
    @operation("Read an unsealed game's whole deal", Proof)
    def get(self, request: Request, game_id: str) -> Response:
        game = expire_if_overdue(find_game(game_id))
        game.check_unsealed()
        return Response(proof_of(game.deal))

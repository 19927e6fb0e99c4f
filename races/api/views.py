from typing import Any

import msgspec
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.credentials.authentication import require_player
from games.api.traces import trace_seat
from games.engine import MODES
from games.play.endings import expire_if_overdue
from games.queries import find_game
from infra.addresses import absolute_url
from infra.api.paging import NewestFirst
from infra.api.views import operation, validated
from infra.rate_limits import client_address
from races.actions import endings, lobbies, quick_match
from races.actions.overdue import advance_and_view, advance_and_view_all
from races.actions.rematches import rematch
from races.api import serializers
from races.ghosts import actions, challenge_links
from races.ghosts.bots import BotFigures, measured_bots
from races.queries import check_may_see, listed_races, waiting_in
from races.realtime.presence import hold_seat
from races.replays import RaceReplay, replay_of
from races.schemas import SeenRace


class RaceList(msgspec.Struct):
    results: list[SeenRace]
    next: str | None


class BotList(msgspec.Struct):
    results: list[BotFigures]
    next: str | None


class SeenLink(msgspec.Struct):
    id: str
    url: str


def _race(request: Request, race_id: str, status: int = 200) -> Response:
    view = advance_and_view(race_id)
    response = Response(view.seen_by(request.user.pk), status=status)
    if view.shared.phase == "lobby" and (place := view.places.get(request.user.pk)):
        hold_seat(place.seat_id, by_program=request.auth is not None)
        if request.auth is None:
            trace_seat(request, response, place.seat_id)
    return response


def _seen(request: Request, race_ids: list[str]) -> list[SeenRace]:
    views = advance_and_view_all(race_ids)
    found = [views[race_id] for race_id in race_ids if race_id in views]
    return [view.seen_by(request.user.pk) for view in found if not view.merged_into]


class RaceRoute(APIView):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        """Refuses anyone who is not a member, if the race belongs to a club."""
        super().initial(request, *args, **kwargs)
        check_may_see(kwargs["race_id"], request.user.pk)


class Races(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @operation("List public races in progress", RaceList)
    def get(self, request: Request) -> Response:
        pages = NewestFirst()
        races = pages.paginate_queryset(listed_races(), request) or []
        return pages.get_paginated_response(_seen(request, [race.pk for race in races]))

    @operation("Open a private room", SeenRace, status=201, request=serializers.NewRoomSerializer)
    def post(self, request: Request) -> Response:
        body = validated(serializers.NewRoomSerializer, request.data)
        race = lobbies.open_room(require_player(request), **body)
        return _race(request, race.pk, status=201)


class QuickMatch(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @operation("List the quick matches that are waiting", RaceList)
    def get(self, request: Request) -> Response:
        return Response(RaceList(_seen(request, [snapshot.id for snapshot in waiting_in(MODES)]), None))

    @operation("Join the queue for a quick match", SeenRace, request=serializers.QuickMatchSerializer)
    def post(self, request: Request) -> Response:
        body = validated(serializers.QuickMatchSerializer, request.data)
        race = quick_match.seek(require_player(request), **body)
        return _race(request, race.pk)


class GhostRace(APIView):
    @operation("Race a ghost or a bot", SeenRace, status=201, request=serializers.GhostSerializer)
    def post(self, request: Request) -> Response:
        body = validated(serializers.GhostSerializer, request.data)
        race = actions.race_alone(require_player(request), **body)
        return _race(request, race.pk, status=201)


class Bots(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @operation("List the bots, with their measured win rate and pace in each mode", BotList)
    def get(self, request: Request) -> Response:
        return Response(BotList(measured_bots(), None))


class JoinByCode(APIView):
    @operation("Join a room by its code", SeenRace, request=serializers.CodeSerializer)
    def post(self, request: Request) -> Response:
        body = validated(serializers.CodeSerializer, request.data)
        race = lobbies.race_with_code(body["code"], client_address(request))
        return _race(request, lobbies.join(race.pk, require_player(request)).pk)


class OneRace(RaceRoute):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @operation("Read a race", SeenRace)
    def get(self, request: Request, race_id: str) -> Response:
        return _race(request, race_id)

    @operation("Change a lobby's options, as its host", SeenRace, request=serializers.RoomSerializer)
    def patch(self, request: Request, race_id: str) -> Response:
        options = validated(serializers.RoomSerializer, request.data, partial=True)
        lobbies.change_options(race_id, require_player(request), **options)
        return _race(request, race_id)


class Join(RaceRoute):
    @operation("Take a seat", SeenRace)
    def post(self, request: Request, race_id: str) -> Response:
        return _race(request, lobbies.join(race_id, require_player(request)).pk)


class Leave(RaceRoute):
    @operation("Leave a lobby or the queue, or resign a race", None, status=204)
    def post(self, request: Request, race_id: str) -> Response:
        lobbies.leave(race_id, require_player(request))
        return Response(status=204)


class Ready(RaceRoute):
    @operation("Set whether you are ready", SeenRace, request=serializers.ReadySerializer)
    def post(self, request: Request, race_id: str) -> Response:
        body = validated(serializers.ReadySerializer, request.data)
        lobbies.set_ready(race_id, require_player(request), **body)
        return _race(request, race_id)


class AddBot(RaceRoute):
    @operation("Seat a bot, as the host", SeenRace, request=serializers.BotSerializer)
    def post(self, request: Request, race_id: str) -> Response:
        body = validated(serializers.BotSerializer, request.data)
        lobbies.add_bot(race_id, require_player(request), **body)
        return _race(request, race_id)


class Remove(RaceRoute):
    @operation("Remove a player, as the host", SeenRace, request=serializers.RemovalSerializer)
    def post(self, request: Request, race_id: str) -> Response:
        body = validated(serializers.RemovalSerializer, request.data)
        lobbies.remove(race_id, require_player(request), body["player"])
        return _race(request, race_id)


class Start(RaceRoute):
    @operation("Start the countdown, as the host", SeenRace)
    def post(self, request: Request, race_id: str) -> Response:
        lobbies.start(race_id, require_player(request))
        return _race(request, race_id)


class StillHere(RaceRoute):
    @operation("Say that you are still playing, so that the race does not end for lack of moves", SeenRace)
    def post(self, request: Request, race_id: str) -> Response:
        endings.say_still_here(race_id, require_player(request))
        return _race(request, race_id)


class Rematch(RaceRoute):
    @operation("Take a seat in a finished race's rematch", SeenRace)
    def post(self, request: Request, race_id: str) -> Response:
        return _race(request, rematch(advance_and_view(race_id).shared.id, require_player(request)).pk)


class Replay(RaceRoute):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @operation("Read a finished race's deal and logs", RaceReplay)
    def get(self, request: Request, race_id: str) -> Response:
        return Response(replay_of(advance_and_view(race_id).shared.id))


class ChallengeLinks(APIView):
    @operation("Make a game's challenge link", SeenLink, request=serializers.ChallengeLinkSerializer)
    def post(self, request: Request) -> Response:
        body = validated(serializers.ChallengeLinkSerializer, request.data)
        game = expire_if_overdue(find_game(body["game"]))
        link = challenge_links.link_to(game, require_player(request))
        return Response(SeenLink(link.pk, absolute_url(link.get_absolute_url(), request)))


class AcceptChallenge(APIView):
    @operation("Race a challenge link's ghost", SeenRace)
    def post(self, request: Request, link_id: str) -> Response:
        race = challenge_links.accept(challenge_links.find_link(link_id), require_player(request))
        return _race(request, race.pk)

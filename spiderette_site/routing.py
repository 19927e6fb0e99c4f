"""The sockets' routes."""

from typing import Any

from channels.routing import URLRouter
from django.urls import path, re_path

from games.realtime.consumers import GameSocket
from infra.realtime.sockets import NoSuchSocket
from leaderboards.clubs.consumers import ClubSocket
from leaderboards.realtime.consumers import BoardSocket
from races.realtime.consumers import RaceSocket
from tournaments.realtime.consumers import TournamentSocket

_CONSUMERS: dict[str, Any] = {
    "games/<slug:game_id>/": GameSocket,
    "races/<slug:race_id>/": RaceSocket,
    "tournaments/<slug:tournament_id>/": TournamentSocket,
    "clubs/<slug:club_id>/": ClubSocket,
    "leaderboards/daily/<str:day>/<str:mode>/": BoardSocket,
}
sockets: list[Any] = [path(route, consumer.as_asgi()) for route, consumer in _CONSUMERS.items()]

router = URLRouter([path("ws/v1/", URLRouter(sockets)), re_path("", NoSuchSocket.as_asgi())])  # type: ignore[arg-type, list-item]

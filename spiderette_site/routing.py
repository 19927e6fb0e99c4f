from channels.routing import URLRouter
from django.urls import path, re_path

import games.realtime.routing
import leaderboards.realtime.routing
import races.realtime.routing
from infra.realtime.sockets import NoSuchSocket

sockets = [
    *games.realtime.routing.urlpatterns,
    *races.realtime.routing.urlpatterns,
    *leaderboards.realtime.routing.urlpatterns,
]

router = URLRouter([path("ws/v1/", URLRouter(sockets)), re_path("", NoSuchSocket.as_asgi())])  # type: ignore[arg-type, list-item]

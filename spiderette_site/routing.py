from channels.routing import URLRouter
from django.urls import path, re_path

import games.routing
import leaderboards.routing
import races.routing
from infra.sockets import NoSuchSocket

sockets = [
    *games.routing.urlpatterns,
    *races.routing.urlpatterns,
    *leaderboards.routing.urlpatterns,
]

router = URLRouter([path("ws/v1/", URLRouter(sockets)), re_path("", NoSuchSocket.as_asgi())])  # type: ignore[arg-type, list-item]

from django.urls import path

from games.realtime.consumers import GameSocket

urlpatterns = [path("games/<slug:game_id>/", GameSocket.as_asgi())]  # type: ignore[arg-type]

from django.urls import path

from races.realtime.consumers import RaceSocket

urlpatterns = [path("races/<slug:race_id>/", RaceSocket.as_asgi())]  # type: ignore[arg-type]

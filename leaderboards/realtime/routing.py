from django.urls import path

from leaderboards.realtime.consumers import BoardSocket

urlpatterns = [path("leaderboards/daily/<str:day>/<str:mode>/", BoardSocket.as_asgi())]  # type: ignore[arg-type]

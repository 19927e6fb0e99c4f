from django.urls import path

from leaderboards import api, profile_api
from leaderboards.boards import Kind

urlpatterns = [
    path("leaderboards/daily/<str:day>/<str:mode>/", api.Daily.as_view(), name="board-daily"),
    path("leaderboards/daily/<str:day>/<str:mode>/me/", api.OwnOutcome.as_view(), name="board-outcome"),
    path("leaderboards/week/<str:day>/<str:mode>/", api.Period.as_view(), {"kind": Kind.WEEK}, "board-week"),
    path(
        "leaderboards/month/<str:day>/<str:mode>/", api.Period.as_view(), {"kind": Kind.MONTH}, "board-month"
    ),
    path("leaderboards/all-time/<str:mode>/", api.AllTime.as_view(), name="board-all-time"),
    path("leaderboards/streaks/", api.Streaks.as_view(), name="board-streaks"),
    path("players/<str:name>/", profile_api.PlayerProfile.as_view(), name="player"),
    path("players/<str:name>/trends/<str:mode>/", profile_api.PlayerTrends.as_view(), name="player-trends"),
]

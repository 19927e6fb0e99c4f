from django.urls import path

from leaderboards.api import views
from leaderboards.boards import Kind

period = views.Period.as_view()

urlpatterns = [
    path("leaderboards/daily/<str:day>/<str:mode>/", views.Daily.as_view(), name="board-daily"),
    path("leaderboards/daily/<str:day>/<str:mode>/me/", views.OwnOutcome.as_view(), name="board-outcome"),
    path("leaderboards/week/<str:day>/<str:mode>/", period, {"kind": Kind.WEEK}, "board-week"),
    path("leaderboards/month/<str:day>/<str:mode>/", period, {"kind": Kind.MONTH}, "board-month"),
    path("leaderboards/all-time/<str:mode>/", views.AllTime.as_view(), name="board-all-time"),
    path("leaderboards/streaks/", views.Streaks.as_view(), name="board-streaks"),
]

from django.urls import path

from leaderboards.api import views
from leaderboards.boards import Kind
from leaderboards.clubs import api as clubs
from leaderboards.rivalries.api import OneRivalry

period = views.Period.as_view()

urlpatterns = [
    path("leaderboards/daily/<str:day>/<str:mode>/", views.Daily.as_view(), name="board-daily"),
    path("leaderboards/daily/<str:day>/<str:mode>/me/", views.OwnOutcome.as_view(), name="board-outcome"),
    path("leaderboards/week/<str:day>/<str:mode>/", period, {"kind": Kind.WEEK}, "board-week"),
    path("leaderboards/month/<str:day>/<str:mode>/", period, {"kind": Kind.MONTH}, "board-month"),
    path("leaderboards/all-time/<str:mode>/", views.AllTime.as_view(), name="board-all-time"),
    path("leaderboards/streaks/", views.Streaks.as_view(), name="board-streaks"),
    path("me/rivals/<str:name>/", OneRivalry.as_view(), name="rivalry"),
    path("clubs/<slug:club_id>/today/", clubs.Today.as_view(), name="club-today"),
    path("clubs/<slug:club_id>/daily/<str:day>/<str:mode>/", clubs.Daily.as_view(), name="club-daily"),
    path("clubs/<slug:club_id>/seasons/", clubs.Seasons.as_view(), name="club-seasons"),
    path("clubs/<slug:club_id>/seasons/<str:month>/", clubs.OneSeason.as_view(), name="club-season"),
    path("clubs/<slug:club_id>/members/", clubs.Members.as_view(), name="club-members"),
    path("clubs/<slug:club_id>/members/<str:name>/", clubs.OneMember.as_view(), name="club-member"),
]

from django.urls import include, path

from tournaments.api import views

_one = [
    path("", views.OneTournament.as_view(), name="tournament"),
    path("join/", views.Join.as_view(), name="tournament-join"),
    path("leave/", views.Leave.as_view(), name="tournament-leave"),
    path("still-here/", views.StillHere.as_view(), name="tournament-still-here"),
    path("start/", views.Start.as_view(), name="tournament-start"),
    path("extend-break/", views.ExtendBreak.as_view(), name="tournament-extend-break"),
    path("remove/", views.Remove.as_view(), name="tournament-remove"),
    path("void/", views.Void.as_view(), name="tournament-void"),
    path("end/", views.End.as_view(), name="tournament-end"),
    path("cancel/", views.Cancel.as_view(), name="tournament-cancel"),
    path("standings/", views.OverallStandings.as_view(), name="tournament-standings"),
    path("rounds/<int:number>/attempt/", views.Attempt.as_view(), name="tournament-attempt"),
    path("rounds/<int:number>/standings/", views.OneRound.as_view(), name="tournament-round"),
]

urlpatterns = [
    path("tournaments/", views.Tournaments.as_view(), name="tournaments"),
    path("tournaments/join/", views.JoinByCode.as_view(), name="tournament-join-by-code"),
    path("tournaments/<slug:tournament_id>/", include(_one)),
]

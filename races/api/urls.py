from django.urls import path

from races.api import views

urlpatterns = [
    path("races/", views.Races.as_view(), name="races"),
    path("races/quick/", views.QuickMatch.as_view(), name="race-quick"),
    path("races/ghost/", views.GhostRace.as_view(), name="race-ghost"),
    path("races/bots/", views.Bots.as_view(), name="race-bots"),
    path("races/join/", views.JoinByCode.as_view(), name="race-join-by-code"),
    path("races/challenges/", views.ChallengeLinks.as_view(), name="challenge-links"),
    path("races/challenges/<slug:link_id>/accept/", views.AcceptChallenge.as_view(), name="challenge-accept"),
    path("races/<slug:race_id>/", views.OneRace.as_view(), name="race"),
    path("races/<slug:race_id>/join/", views.Join.as_view(), name="race-join"),
    path("races/<slug:race_id>/leave/", views.Leave.as_view(), name="race-leave"),
    path("races/<slug:race_id>/ready/", views.Ready.as_view(), name="race-ready"),
    path("races/<slug:race_id>/add-bot/", views.AddBot.as_view(), name="race-add-bot"),
    path("races/<slug:race_id>/remove/", views.Remove.as_view(), name="race-remove"),
    path("races/<slug:race_id>/start/", views.Start.as_view(), name="race-start"),
    path("races/<slug:race_id>/still-here/", views.StillHere.as_view(), name="race-still-here"),
    path("races/<slug:race_id>/rematch/", views.Rematch.as_view(), name="race-rematch"),
    path("races/<slug:race_id>/replay/", views.Replay.as_view(), name="race-replay"),
]

from django.urls import path

from races import api

urlpatterns = [
    path("races/", api.Races.as_view(), name="races"),
    path("races/quick/", api.QuickMatch.as_view(), name="race-quick"),
    path("races/ghost/", api.GhostRace.as_view(), name="race-ghost"),
    path("races/join/", api.JoinByCode.as_view(), name="race-join-by-code"),
    path("races/challenges/", api.ChallengeLinks.as_view(), name="challenge-links"),
    path("races/challenges/<slug:link_id>/accept/", api.AcceptChallenge.as_view(), name="challenge-accept"),
    path("races/<slug:race_id>/", api.OneRace.as_view(), name="race"),
    path("races/<slug:race_id>/join/", api.Join.as_view(), name="race-join"),
    path("races/<slug:race_id>/leave/", api.Leave.as_view(), name="race-leave"),
    path("races/<slug:race_id>/ready/", api.Ready.as_view(), name="race-ready"),
    path("races/<slug:race_id>/remove/", api.Remove.as_view(), name="race-remove"),
    path("races/<slug:race_id>/start/", api.Start.as_view(), name="race-start"),
    path("races/<slug:race_id>/rematch/", api.Rematch.as_view(), name="race-rematch"),
    path("races/<slug:race_id>/replay/", api.Replay.as_view(), name="race-replay"),
]

from django.urls import path

from daily import api

urlpatterns = [
    path("daily/today/<str:mode>/attempt/", api.TodaysAttempt.as_view(), name="daily-attempt"),
    path("daily/archive/<str:month>/", api.Archive.as_view(), name="daily-archive"),
    path("daily/<str:day>/", api.OneDay.as_view(), name="daily"),
    path("daily/<str:day>/<str:mode>/practice/", api.ChallengePractice.as_view(), name="daily-practice"),
    path("daily/<str:day>/<str:mode>/proof/", api.ChallengeProof.as_view(), name="daily-proof"),
    path("me/streak/", api.OwnStreak.as_view(), name="own-streak"),
]

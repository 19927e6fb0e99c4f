from django.urls import path

from daily.api import views

urlpatterns = [
    path("daily/today/<str:mode>/attempt/", views.TodaysAttempt.as_view(), name="daily-attempt"),
    path("daily/archive/<str:month>/", views.Archive.as_view(), name="daily-archive"),
    path("daily/<str:day>/", views.OneDay.as_view(), name="daily"),
    path("daily/<str:day>/<str:mode>/practice/", views.ChallengePractice.as_view(), name="daily-practice"),
    path("daily/<str:day>/<str:mode>/proof/", views.ChallengeProof.as_view(), name="daily-proof"),
    path("me/streak/", views.OwnStreak.as_view(), name="own-streak"),
]

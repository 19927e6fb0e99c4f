"""The daily challenge's pages, and its boards'."""

from django.urls import path

from frontend.views import daily, leaderboards
from leaderboards.boards import Kind

urlpatterns = [
    path("daily/", daily.challenges, name="daily"),
    path("daily/archive/", daily.calendar, name="daily-archive"),
    path("daily/archive/<str:month>/", daily.calendar),
    path("daily/<str:day>/", daily.challenges),
    path("daily/<str:day>/<str:mode>/", daily.challenges),
    path("daily/<str:day>/<str:mode>/solution/", daily.solution),
    path("leaderboards/", leaderboards.day_board, name="leaderboards"),
    path("leaderboards/daily/<str:day>/<str:mode>/", leaderboards.day_board),
    path("leaderboards/week/<str:day>/<str:mode>/", leaderboards.points_board, {"kind": Kind.WEEK}),
    path("leaderboards/month/<str:day>/<str:mode>/", leaderboards.points_board, {"kind": Kind.MONTH}),
    path("leaderboards/all-time/<str:mode>/", leaderboards.points_board, {"kind": Kind.ALL_TIME}),
    path("leaderboards/streaks/", leaderboards.streaks_board),
    path("leaderboards/ratings/<str:mode>/", leaderboards.ratings_board, name="ratings"),
]

from django.urls import path

from puzzles.api import views

urlpatterns = [
    path("puzzles/", views.Puzzles.as_view(), name="puzzles"),
    path("puzzles/next/", views.NextPuzzle.as_view(), name="next-puzzle"),
    path("puzzles/daily/", views.DailyPuzzle.as_view(), name="daily-puzzle"),
    path("puzzles/series/", views.Series.as_view(), name="puzzle-series"),
    path("puzzles/<slug:puzzle_id>/", views.OnePuzzle.as_view(), name="puzzle"),
    path("puzzles/<slug:puzzle_id>/attempts/", views.Attempts.as_view(), name="puzzle-attempts"),
    path("me/puzzles/", views.OwnStanding.as_view(), name="own-puzzle-standing"),
    path("me/puzzles/export/", views.OwnExport.as_view(), name="puzzle-export"),
]

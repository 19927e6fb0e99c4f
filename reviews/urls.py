from django.urls import path

from reviews import api

urlpatterns = [
    path("games/<slug:game_id>/review/", api.GameReview.as_view(), name="game-review"),
    path("games/<slug:game_id>/assist/", api.GameAssist.as_view(), name="game-assist"),
]

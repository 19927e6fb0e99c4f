from django.urls import path

from reviews.api import views

urlpatterns = [
    path("games/<slug:game_id>/review/", views.GameReview.as_view(), name="game-review"),
    path("games/<slug:game_id>/review/rivals/", views.GameRivals.as_view(), name="game-review-rivals"),
    path("games/<slug:game_id>/assist/", views.GameAssist.as_view(), name="game-assist"),
]

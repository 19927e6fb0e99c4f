from django.urls import path

from games.api import history, views

urlpatterns = [
    path("games/", views.Games.as_view(), name="games"),
    path("games/<slug:game_id>/", views.OneGame.as_view(), name="game"),
    path("games/<slug:game_id>/resign/", views.Resignation.as_view(), name="game-resign"),
    path("games/<slug:game_id>/pause/", views.Pause.as_view(), name="game-pause"),
    path("games/<slug:game_id>/resume/", views.Resumption.as_view(), name="game-resume"),
    path("games/<slug:game_id>/log/", views.GameLog.as_view(), name="game-log"),
    path("games/<slug:game_id>/proof/", views.GameProof.as_view(), name="game-proof"),
    path("me/games/", history.MyGames.as_view(), name="my-games"),
    path("me/export/<slug:file_format>/", history.MyExport.as_view(), name="my-export"),
]

from django.urls import path

from games import api, history_api

urlpatterns = [
    path("games/", api.Games.as_view(), name="games"),
    path("games/<slug:game_id>/", api.OneGame.as_view(), name="game"),
    path("games/<slug:game_id>/resign/", api.Resignation.as_view(), name="game-resign"),
    path("games/<slug:game_id>/log/", api.GameLog.as_view(), name="game-log"),
    path("games/<slug:game_id>/proof/", api.GameProof.as_view(), name="game-proof"),
    path("me/games/", history_api.MyGames.as_view(), name="my-games"),
    path("me/export/<slug:file_format>/", history_api.MyExport.as_view(), name="my-export"),
]

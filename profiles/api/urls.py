from django.urls import path

from profiles.api import views

urlpatterns = [
    path("players/<str:name>/", views.PlayerProfile.as_view(), name="player"),
    path("players/<str:name>/trends/<str:mode>/", views.PlayerTrends.as_view(), name="player-trends"),
    path("games/<slug:game_id>/milestones/", views.GameMilestones.as_view(), name="game-milestones"),
]

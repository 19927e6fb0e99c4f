from django.urls import path

from duels.api import views

urlpatterns = [
    path("duels/", views.Duels.as_view(), name="duels"),
    path("duels/<slug:duel_id>/", views.OneDuel.as_view(), name="duel"),
    path("duels/<slug:duel_id>/attempt/", views.DuelAttempt.as_view(), name="duel-attempt"),
    path("duels/<slug:duel_id>/decline/", views.Decline.as_view(), name="duel-decline"),
    path("duels/<slug:duel_id>/rematch/", views.Rematch.as_view(), name="duel-rematch"),
    path("me/blocks/", views.Blocks.as_view(), name="blocks"),
    path("me/blocks/<str:name>/", views.OneBlock.as_view(), name="block"),
]

from django.urls import path

from frontend.views import races

urlpatterns = [
    path("", races.lobby, name="races"),
    path("join/", races.by_code, name="race-by-code"),
    path("challenges/", races.new_challenge, name="new-challenge"),
    path("challenges/<slug:link_id>/", races.challenge, name="challenge"),
    path("<slug:race_id>/", races.race, name="race"),
]

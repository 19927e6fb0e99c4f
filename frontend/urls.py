from django.urls import include, path
from django.views.generic import TemplateView

from frontend.views import game, history, home, profiles, replay, site

urlpatterns = [
    path("", home.home, name="home"),
    path("practice/", home.practice, name="practice"),
    path("accounts/", include("frontend.account_urls")),
    path("", include("frontend.daily_urls")),
    path("learn/", TemplateView.as_view(template_name="learn/rules.html"), name="learn"),
    path("learn/strategy/", TemplateView.as_view(template_name="learn/strategy.html"), name="strategy"),
    path("races/", include("frontend.race_urls")),
    path("games/<slug:game_id>/", game.table, name="game"),
    path("games/<slug:game_id>/review/", replay.review, name="review"),
    path("games/<slug:game_id>/replay/", replay.replay, name="replay"),
    path("games/<slug:game_id>/proof/", replay.proof, name="proof"),
    path("players/<str:name>/", profiles.profile, name="profile"),
    path("history/", history.history, name="history"),
    path("history/export.<slug:file_format>", history.download, name="export"),
    path("manifest.webmanifest", site.manifest, name="manifest"),
    path("favicon.ico", site.favicon),
]

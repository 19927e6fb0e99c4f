from django.urls import include, path
from django.views.generic import TemplateView

from frontend.views import game, home, install

urlpatterns = [
    path("", home.home, name="home"),
    path("practice/", home.practice, name="practice"),
    path("accounts/", include("frontend.account_urls")),
    path("learn/", TemplateView.as_view(template_name="frontend/learn.html"), name="learn"),
    path(
        "learn/strategy/", TemplateView.as_view(template_name="frontend/learn_strategy.html"), name="strategy"
    ),
    path("games/<slug:game_id>/", game.table, name="game"),
    path("manifest.webmanifest", install.manifest, name="manifest"),
    path("favicon.ico", install.favicon),
]

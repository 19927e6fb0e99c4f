from django.contrib import admin
from django.urls import include, path, re_path

from infra.api_errors import no_such_route

api = [
    path("", include("accounts.urls")),
    path("", include("games.urls")),
    path("", include("daily.urls")),
    path("", include("races.urls")),
    path("", include("reviews.urls")),
    path("", include("leaderboards.urls")),
]

urlpatterns = [
    path("api/v1/", include((api, "api"))),
    re_path(r"^api/v1/", no_such_route),
    path("admin/", admin.site.urls),
    path("", include("frontend.urls")),
]

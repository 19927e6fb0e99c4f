from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path, re_path
from django.views.generic import RedirectView

from frontend.admin import status
from frontend.views.account.guest_games import asking_about_guest
from infra import lanes
from infra.api.errors import no_such_route
from spiderette_site import api_description, socket_description

_APPS = (
    "accounts",
    "notifications",
    "workflows",
    "games",
    "daily",
    "races",
    "tournaments",
    "duels",
    "reviews",
    "puzzles",
    "leaderboards",
    "profiles",
    "moderation",
)

api: list[URLPattern | URLResolver] = [
    path("schema/", api_description.Schema.as_view(), name="schema"),
    path("schema/sockets/", socket_description.SocketSchema.as_view(), name="socket-schema"),
    *(path("", include(f"{app}.api.urls")) for app in _APPS),
]

urlpatterns = [
    path("api/v1/", include((api, "api"))),
    re_path(r"^api/v1/", no_such_route),
    path("api/docs/", socket_description.docs_page, name="api-docs"),
    # The admin's own page would check the current password without the login throttle.
    path("admin/password_change/", RedirectView.as_view(pattern_name="account_change_password")),
    path("admin/login/", lanes.PASSWORDS.holds(asking_about_guest(admin.site.login)), name="admin-login"),
    path("admin/", status.first_page),
    path("admin/test-mail/", status.send_test_mail, name="admin-test-mail"),
    path("admin/", admin.site.urls),
    path("", include("frontend.urls")),
]

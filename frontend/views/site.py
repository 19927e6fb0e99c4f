"""The web app manifest, the favicon, and the choice of a language."""

from allauth.account.utils import get_next_redirect_url
from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.actions import set_preferences
from accounts.api.serializers import PreferencesSerializer
from accounts.credentials.authentication import optional_player
from frontend.languages import remember_language
from infra.api.views import validated


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"frontend/img/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    description = {
        "name": settings.SITE_NAME,
        "description": _("Race other people at Spiderette and Spider solitaire."),
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": "#0b443f",
        "theme_color": "#0b443f",
        "icons": icons,
        "shortcuts": [
            {"name": _("Daily challenge"), "url": reverse("daily")},
            {"name": _("Race"), "url": reverse("races")},
        ],
    }
    return JsonResponse(description, content_type="application/manifest+json")


@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(static("frontend/img/icon-192.png"))


@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    chosen = validated(PreferencesSerializer, {"language": request.POST.get("language")})
    response = redirect(get_next_redirect_url(request) or "home")
    if (player := optional_player(request)) and not player.is_guest:
        set_preferences(player, chosen)
    else:
        remember_language(response, chosen["language"])
    return response

"""The web app manifest and the favicon."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe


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
        "description": "Race other people at Spiderette and Spider solitaire.",
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": "#0b443f",
        "theme_color": "#0b443f",
        "icons": icons,
        "shortcuts": [
            {"name": "Daily challenge", "url": reverse("daily")},
            {"name": "Race", "url": reverse("races")},
        ],
    }
    return JsonResponse(description, content_type="application/manifest+json")


@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(static("frontend/img/icon-192.png"))

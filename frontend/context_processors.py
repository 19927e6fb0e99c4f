"""What every page knows about the site."""

import json

from django.conf import settings
from django.http import HttpRequest

from accounts.credentials.authentication import optional_player
from accounts.credentials.bans import session_ban
from accounts.entry.access import is_site_closed
from frontend.preferences import take_adoption_mark


def site(request: HttpRequest) -> dict[str, str]:
    return {"public_url": settings.PUBLIC_URL}


def ban(request: HttpRequest) -> dict[str, object]:
    """Lazy, and safe on error pages that are made before the middleware has run."""
    return {
        "banned": lambda: (
            hasattr(request, "user") and not optional_player(request) and session_ban(request.session)
        )
    }


def preferences(request: HttpRequest) -> dict[str, object]:
    """Lazy too. An account's own, as JSON; a guest's stay in the browser."""

    def of_account() -> str:
        player = optional_player(request) if hasattr(request, "user") else None
        return json.dumps(player.preferences or {}) if player and not player.is_guest else ""

    def chosen_language() -> str | None:
        player = optional_player(request) if hasattr(request, "user") else None
        return (player and player.chosen_language) or request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)

    return {
        "account_preferences": of_account,
        "adopts_preferences": lambda: take_adoption_mark(request),
        "languages": settings.LANGUAGES,
        "chosen_language": chosen_language,
    }


def access(request: HttpRequest) -> dict[str, object]:
    """Lazy too. A page for someone who is `shut_out` offers nothing but the ways in."""
    return {
        "by_invitation": is_site_closed,
        "shut_out": lambda: is_site_closed() and not (hasattr(request, "user") and optional_player(request)),
    }

"""What every page knows about the site."""

import json

from django.conf import settings
from django.http import HttpRequest

from accounts.credentials.authentication import optional_player
from accounts.credentials.bans import session_ban
from accounts.entry.access import is_site_closed
from accounts.models import Player
from accounts.sign_on.identities import identity_of
from frontend.preferences import take_adoption_mark
from notifications.inbox import count_unread
from notifications.queries import subscription_of


def site(request: HttpRequest) -> dict[str, object]:
    """Returns the variables of every page. Those that are functions run only if a template uses them."""
    # An error page may be rendered before the middleware has set the user.
    has_user = hasattr(request, "user")

    def player() -> Player | None:
        return optional_player(request) if has_user else None

    def account_preferences() -> str:
        account = player()
        return json.dumps(account.preferences or {}) if account and not account.is_guest else ""

    def has_sign_on() -> bool:
        account = player()
        return bool(account and identity_of(account))

    def unread() -> int:
        account = player()
        return count_unread(account, request.path) if account else 0

    def takes_pushes() -> bool:
        account = player()
        return bool(account and subscription_of(request, account).exists())

    def chosen_language() -> str | None:
        account = player()
        return (account and account.chosen_language) or request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)

    return {
        "public_url": settings.PUBLIC_URL,
        "banned": lambda: has_user and not player() and session_ban(request.session),
        "by_invitation": is_site_closed,
        "shut_out": lambda: is_site_closed() and not player(),
        "provider": settings.OIDC_NAME if settings.OIDC_ISSUER else "",
        "has_sign_on": has_sign_on,
        "account_preferences": account_preferences,
        "adopts_preferences": lambda: take_adoption_mark(request),
        "unread": unread,
        "takes_pushes": takes_pushes,
        "languages": settings.LANGUAGES,
        "chosen_language": chosen_language,
    }

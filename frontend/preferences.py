"""Hands the preferences that were chosen in a browser to an account, once they are known to be its own.

A computer may be shared, so logging in does not do this. Signing up does, and so does saying that the guest
on this browser was you. `js/site/preferences.js` is the other half.
"""

from django.conf import settings
from django.http import HttpRequest

from accounts.actions import set_preferences
from accounts.credentials.authentication import require_player

_SESSION_KEY = "adopts_preferences"


def adopt_browser_preferences(request: HttpRequest) -> None:
    """Saves the browser's language to the account, and asks the next page to send the other settings."""
    account, language = require_player(request), request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)
    if language in dict(settings.LANGUAGES) and "language" not in (account.preferences or {}):
        set_preferences(account, {"language": language})
    request.session[_SESSION_KEY] = True


def take_adoption_mark(request: HttpRequest) -> bool:
    """Returns True once after `adopt_browser_preferences`, for the page that is to send them."""
    return bool(request.session.pop(_SESSION_KEY, False))

"""Accepts a login in `sessionid`, the cookie of release 1.0, and moves it to the site's own cookie.

Browsers share cookies between the ports of a host, so `sessionid` may be another site's. It is never
written or deleted, and counts only if it names a session in this site's database.
"""

import re
from collections.abc import Mapping

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from accounts.sessions import SessionStore

_OLD_NAME = "sessionid"
_KEY = re.compile(r"[a-z0-9]{32}")


def session_key_in(cookies: Mapping[str, str]) -> str | None:
    return cookies.get(settings.SESSION_COOKIE_NAME) or _old_key(cookies)


def _old_key(cookies: Mapping[str, str]) -> str | None:
    key = cookies.get(_OLD_NAME, "")
    return key if settings.SESSION_COOKIE_NAME not in cookies and _KEY.fullmatch(key) else None


class AdoptOldCookie(MiddlewareMixin):
    """Follows Django's `SessionMiddleware`."""

    def process_request(self, request: HttpRequest) -> None:
        if key := _old_key(request.COOKIES):
            request.session = SessionStore(key)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        key, session = _old_key(request.COOKIES), request.session
        if (
            key
            and response.status_code < 500
            and session.accessed
            and session.keys()
            and not session.modified
        ):
            # Marking the session as modified would do this too, with a write at each request of a
            # program that keeps no cookies.
            response.set_cookie(
                settings.SESSION_COOKIE_NAME,
                key,
                max_age=settings.SESSION_COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite=settings.SESSION_COOKIE_SAMESITE or None,
            )
        return response

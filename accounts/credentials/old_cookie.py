"""Moves a browser's login from `sessionid`, where release 1.0 stored it, to the site's own cookie.

Browsers share cookies between the ports of a host, so `sessionid` may be another site's. It is never
written or deleted, and counts only if it names a session in this site's database.
"""

import re

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import escape_leading_slashes

_KEY = re.compile(r"[a-z0-9]{32}")


class AdoptOldCookie(MiddlewareMixin):
    """Sets the site's own cookie, and has the browser send its request again."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        key = request.COOKIES.get("sessionid", "")
        if settings.SESSION_COOKIE_NAME in request.COOKIES or not (
            _KEY.fullmatch(key) and SessionStore(key).load()
        ):
            return None
        response = HttpResponseRedirect(
            escape_leading_slashes(request.get_full_path()), preserve_request=True
        )
        response.set_cookie(
            settings.SESSION_COOKIE_NAME,
            key,
            max_age=settings.SESSION_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
        add_never_cache_headers(response)
        return response

"""Builds the site's absolute addresses. Nothing else may, since a request's `Host` is its sender's choice."""

from django.conf import settings
from django.http import HttpRequest


def absolute_url(path: str, request: HttpRequest | None = None) -> str:
    """Returns `path` on SPIDERETTE_URL, else on the host that `request` used, else the bare path.

    Give a request only where the address goes back to that request's sender, and so never for mail.
    """
    if settings.PUBLIC_URL or request is None:
        return settings.PUBLIC_URL + path
    return f"{request.scheme}://{request.get_host()}{path}"

"""Explains the usual mistakes in setting up a proxy, in messages that name the setting to change.

Anyone can send a request that looks like one of these. So the messages quote nothing from the request, say
"if" where they must, and are logged only now and then.
"""

import logging
import math
import time
from enum import Enum

from django.conf import settings
from django.http import HttpRequest

logger = logging.getLogger(__name__)

REPEAT_SECONDS = 600


class Mistake(Enum):
    UNKNOWN_HOST = (
        "This request's Host header is not the site's name. SPIDERETTE_URL must be the address that "
        "players use, and a proxy must pass Host on unchanged."
    )
    UNKNOWN_ORIGIN = (
        "This request came from a page at an address that the site does not know as its own. If the site "
        "is behind a proxy or tunnel, set SPIDERETTE_URL to the address in the browser, with its https:// "
        "and any port, and SPIDERETTE_PROXY_COUNT to the number of proxies, usually 1."
    )
    HIDDEN_ORIGIN = (
        "The browser did not say which page this request came from. If a proxy adds the header "
        "Referrer-Policy: no-referrer, remove it."
    )
    SCHEME_NOT_PASSED = (
        "SPIDERETTE_URL is https, but the proxy does not report that the browser uses it, so pages redirect "
        "to themselves. The last proxy must send X-Forwarded-Proto: https."
    )
    NO_UPGRADE = (
        "This address takes only WebSockets. If one was asked for, a proxy has dropped the Upgrade and "
        "Connection headers: it must pass them on under /ws/, over HTTP/1.1."
    )
    TOO_FEW_PROXIES = (
        "X-Forwarded-For shows more proxies than SPIDERETTE_PROXY_COUNT. If they are yours, raise it to "
        "their number, or all players share one address and its rate limits."
    )
    TOO_MANY_PROXIES = (
        "X-Forwarded-For lists fewer addresses than SPIDERETTE_PROXY_COUNT. Set that to the number of "
        "proxies, have each append to the header, and let nothing else reach the site."
    )
    SUB_PATH = (
        "A request says that the site is under a sub-path, which is not supported. Give the site a host "
        "name or port of its own, and set SPIDERETTE_URL to that."
    )


_logged_at: dict[Mistake, float] = {}


def report_mistake(mistake: Mistake) -> str:
    """Returns the explanation to show on the page, and logs it at most once in `REPEAT_SECONDS`."""
    if time.monotonic() - _logged_at.get(mistake, -math.inf) > REPEAT_SECONDS:
        _logged_at[mistake] = time.monotonic()
        logger.warning(mistake.value)
    return mistake.value


def explain_origin(request: HttpRequest) -> str | None:
    """Returns an explanation if the `Origin` header is why this request failed the CSRF check."""
    origin = request.headers.get("Origin")
    if origin in (None, f"{request.scheme}://{request.get_host()}", *settings.CSRF_TRUSTED_ORIGINS):
        return None
    return report_mistake(Mistake.HIDDEN_ORIGIN if origin == "null" else Mistake.UNKNOWN_ORIGIN)

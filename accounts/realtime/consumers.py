"""The base class of sockets that authenticate their caller."""

from collections import Counter

from django.conf import settings
from django.http.request import split_domain_port, validate_host
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.credentials.tokens import bearer_secret
from accounts.entry.access import closed_site_error, is_site_closed
from accounts.languages import language_for
from accounts.realtime import credentials
from accounts.realtime.credentials import Credential
from infra.problems import Problem
from infra.proxy_mistakes import Mistake, report_mistake
from infra.rate_limits import RateLimit, network_of
from infra.realtime.feeds import Feed
from infra.realtime.sockets import Close, Socket

SOCKETS_PER_PLAYER = 32
SOCKETS_PER_ANONYMOUS_ADDRESS = 500
NEW_SOCKETS = RateLimit(gettext_noop("new sockets from your address"), "2000/minute")

_validity = Feed(credentials.TOPIC, credentials.still_valid, pause=0.5, poll=5)
_open: Counter[int | str] = Counter()


class PlayerSocket(Socket):
    """A socket that closes when its caller's login or token ends. Subclasses call `super().opened()`."""

    credential: Credential | None = None
    credential_ended = False

    @property
    def player_id(self) -> int | None:
        return self.credential.player_id if self.credential else None

    def admits(self) -> bool:
        """Refuses unknown hosts, and other sites' pages, for which a browser would send our cookie too."""
        host, origin = self.headers.get("host", "").lower(), self.headers.get("origin")
        if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
            report_mistake(Mistake.UNKNOWN_HOST)
            return False
        if origin is None or bearer_secret(self.headers.get("authorization", "")) is not None:
            return True
        if origin in settings.CSRF_TRUSTED_ORIGINS:
            return True
        if not settings.SESSION_COOKIE_SECURE and origin.lower() in (f"http://{host}", f"https://{host}"):
            return True
        report_mistake(Mistake.UNKNOWN_ORIGIN)
        return False

    async def opened(self) -> None:
        client = network_of((self.scope.get("client") or [""])[0])
        self.credential = await self.while_opening(lambda: self._identify(client))
        if self.credential:
            if self.credential.language:
                self.speak(language_for(self.language_request(), self.credential.language))
            self._count(self.credential.player_id, SOCKETS_PER_PLAYER)
            self.follow(_validity, self.credential, self._close_unless, at_once=False)
        elif is_site_closed():
            raise closed_site_error()
        else:
            self._count(client, SOCKETS_PER_ANONYMOUS_ADDRESS)

    def required_player_id(self) -> int:
        if self.player_id is None:
            raise Problem("not_authenticated", _("Log in, or send a token."), status=401)
        return self.player_id

    def _identify(self, client: str) -> Credential | None:
        NEW_SOCKETS.spend(client)
        secret = bearer_secret(self.headers.get("authorization", ""))
        return credentials.identify(secret, self.cookies.get(settings.SESSION_COOKIE_NAME))

    def _count(self, who: int | str, most: int) -> None:
        if settings.RATE_LIMITS and _open[who] >= most:
            raise Problem(
                "too_many_sockets",
                _("You have %(most)s sockets open. Close some tabs.") % {"most": most},
                status=429,
            )
        _open[who] += 1
        self.cleanup.callback(_uncount, who)

    async def _close_unless(self, valid: bool | None) -> None:
        if not valid:
            self.credential_ended = True
            # Logging in replaces the session, so a browser may hold a good cookie by now.
            by_cookie = self.credential is not None and self.credential.session_key
            await self.close(Close.RECONNECT if by_cookie else Close.UNAUTHENTICATED)


def _uncount(who: int | str) -> None:
    _open[who] -= 1
    if not _open[who]:
        del _open[who]

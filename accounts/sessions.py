"""Django's sessions in the database, with fewer and cheaper queries."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import VALID_KEY_CHARS
from django.contrib.sessions.models import Session
from django.utils.crypto import get_random_string

from infra import clock
from infra.prepared import Prepared


@Prepared
def _stored_data(key: str | None, now: datetime) -> Iterable[str]:
    return Session.objects.filter(pk=key, expire_date__gt=now).values_list("session_data", flat=True)


class SessionStore(db.SessionStore):
    """The name is part of each stored session's signature."""

    def load(self) -> dict[str, Any]:
        if (data := _stored_data.first(self.session_key, clock.now())) is None:
            self._session_key = None
            return {}
        return self.decode(data)

    def cycle_key(self) -> None:
        """A session with no key yet gets one when it is saved."""
        if self.session_key is not None:
            super().cycle_key()

    def _get_new_session_key(self) -> str:
        """`create` tries again if it is taken."""
        return get_random_string(32, VALID_KEY_CHARS)

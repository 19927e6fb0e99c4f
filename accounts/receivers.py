from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.realtime.credentials import recheck_open_sockets


@receiver(user_logged_out)
def close_the_sessions_sockets(request: HttpRequest, **_: Any) -> None:
    # Django ends the session only after this signal, and the recheck must find it gone.
    request.session.flush()
    recheck_open_sockets()

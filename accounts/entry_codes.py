"""The codes of invitations and login links, as they are handed out and as they come back."""

from textwrap import wrap

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import invitations, login_links
from infra.addresses import absolute_url
from infra.ids import code_in
from infra.problems import Problem
from infra.rate_limits import RateLimit

CODE_TRIES = RateLimit(gettext_noop("invitation and login codes from your address"), "1000/10 minutes")


def in_groups(code: str) -> str:
    return "-".join(wrap(code, 4))


def link_with(code: str, request: HttpRequest | None = None) -> str:
    """Browsers keep what follows `#` to themselves, so it reaches no log and no `Referer`."""
    return f"{absolute_url(reverse('enter'), request)}#{in_groups(code)}"


def read_code(text: str, client: str) -> str:
    """From a code as people type it, or from a whole link."""
    CODE_TRIES.spend(client)
    code = code_in(text.rpartition("#")[2])
    if len(code) not in (invitations.CODE_LENGTH, login_links.CODE_LENGTH):
        message = _(
            "An invitation's code has %(code_length)s letters and digits, and a login code has "
            "%(other_code_length)s. This has %(count)s."
        ) % {
            "code_length": invitations.CODE_LENGTH,
            "other_code_length": login_links.CODE_LENGTH,
            "count": len(code),
        }
        raise Problem("unknown_code", message)
    return code


def is_invitation(code: str) -> bool:
    return len(code) == invitations.CODE_LENGTH

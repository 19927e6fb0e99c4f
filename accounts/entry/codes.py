"""Formats the codes of invitations and login links, and reads them back from what people type or paste."""

import re
from textwrap import wrap

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.entry import invitations, login_links
from infra.addresses import absolute_url
from infra.ids import code_in
from infra.pasted_links import unwrapped
from infra.problems import Problem
from infra.rate_limits import RateLimit

CODE_TRIES = RateLimit(gettext_noop("invitation and login codes from your address"), "1000/10 minutes")

_AFTER_THE_HASH = re.compile(r"(?:#|/enter/\*)([^?&#_]*)")
"""Programs add parameters at the very end. One mail filter writes `*` for `#`, and ends a link with `__`."""
_IN_GROUPS = re.compile(r"(?<![\w-])(?:\w{4}-){2,3}\w{4}(?![\w-])", re.ASCII)


def with_dashes(code: str) -> str:
    return "-".join(wrap(code, 4))


def entry_link(code: str, request: HttpRequest | None = None) -> str:
    """Returns the link for a code. The code follows `#`, so it reaches no log and no `Referer` header."""
    return f"{absolute_url(reverse('enter'), request)}#{with_dashes(code)}"


def code_in_text(text: str) -> str:
    """Finds the code in what was typed or pasted: the code alone, a whole link, or a message with either."""
    in_a_link = _AFTER_THE_HASH.search(text := unwrapped(text))
    text = in_a_link[1] if in_a_link else text
    as_printed = _IN_GROUPS.search(text)
    return code_in(as_printed[0] if as_printed else text)


def is_entry_code(code: str) -> bool:
    return len(code) in (invitations.CODE_LENGTH, login_links.CODE_LENGTH)


def read_code(text: str, client: str) -> str:
    """Returns the code in the text, or raises a `Problem` if it has the wrong length."""
    CODE_TRIES.spend(client)
    if not is_entry_code(code := code_in_text(text)):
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

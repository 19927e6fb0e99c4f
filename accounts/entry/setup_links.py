"""Issues and checks the links that make a site's first operator. `serve` prints one each time it starts."""

import re
import secrets
from datetime import timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.actions import available_handle, claiming_a_name
from accounts.credentials.tokens import digest_of
from accounts.models import Player, SetupLink
from accounts.passwords import check_strength
from infra import clock
from infra.problems import Problem

LASTS = timedelta(days=1)
_CODE_BYTES = 16
_CODE = re.compile(f"[0-9a-f]{{{2 * _CODE_BYTES}}}")


def has_operator() -> bool:
    return Player.objects.filter(is_superuser=True).exists()


def issue_setup_code() -> str | None:
    """Returns a new code, or None if there is an operator. Other replicas' codes stay valid."""
    if has_operator():
        return None
    code = secrets.token_hex(_CODE_BYTES)
    SetupLink.objects.filter(expires_at__lte=clock.now()).delete()
    SetupLink.objects.create(digest=digest_of(code), expires_at=clock.now() + LASTS)
    return code


def revoke_setup_links() -> None:
    """Ends every link, so that none works again if the operator's account is deleted."""
    SetupLink.objects.all().delete()


def create_first_operator(pasted: str, name: str, password: str) -> Player:
    """Uses up the code in the pasted text, and creates an operator."""
    # The code comes first, so that a stranger cannot learn from this page which names are taken.
    with claiming_a_name():
        _use_code(pasted)
        name = available_handle(name, staff=True)
        check_strength(password, name)
        return Player.objects.create_superuser(name, password)


@transaction.atomic
def promote_first_operator(pasted: str, account: Player) -> None:
    """Uses up the code in the pasted text, and makes an existing account an operator."""
    _use_code(pasted)
    account.is_staff = account.is_superuser = True
    account.save(update_fields=["is_staff", "is_superuser"])


def _use_code(pasted: str) -> None:
    # All links are locked, so that two different ones cannot both be used.
    links = SetupLink.objects.select_for_update().filter(expires_at__gt=clock.now()).order_by("pk")
    offered = {digest_of(code) for code in _CODE.findall(pasted)}
    if offered.isdisjoint(link.digest for link in links) or has_operator():
        message = _("That code is wrong, used or more than a day old. Restart the site to get a new link.")
        raise Problem("unknown_code", message, status=403)
    revoke_setup_links()

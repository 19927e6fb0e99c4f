"""Checks, changes and resets passwords. Every check counts against the same rate limits."""

from typing import Any

from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.contrib.auth import password_validation
from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.hashers import check_password, make_password
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from accounts.confusables import caseless
from accounts.credentials.bans import ban_refusal
from accounts.models import Player
from accounts.realtime.credentials import recheck_open_sockets
from accounts.sign_on.identities import has_fresh_proof, relies_on_sign_on
from infra.addresses import absolute_url
from infra.problems import Problem
from infra.rate_limits import RateLimit, client_address

RULE = gettext_lazy("At least 8 characters, and not a common one. A few unrelated words work well.")
MISMATCH = gettext_lazy("That name and password do not match.")

TRIES_FROM_ADDRESS = RateLimit(gettext_noop("logins from your address"), "1000/10 minutes")
"""Enough for a school of 300 behind one address, at three tries each."""
WRONG_TRIES = RateLimit(gettext_noop("wrong passwords"), "10/10 minutes")
"""Counted for each pair of name and address, so that a stranger's guesses do not lock the owner out."""
TRIES_AT_NAME = RateLimit(gettext_noop("logins to this account"), "200/hour")
"""Stops guessing from many addresses. One address alone cannot reach this limit."""

_OLD_HASH = "pbkdf2_"


class ThrottledBackend(ModelBackend):
    """Checks logins to the site, the admin and the API. Raises a `Problem` when throttled or banned."""

    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **_: Any
    ) -> Player | None:
        if username is None or password is None:
            return None
        return check_login(username, password, client_address(request) if request else "")


def check_login(name: str, password: str, client: str) -> Player | None:
    name_here = f"{client} {caseless(name)}"
    TRIES_FROM_ADDRESS.spend(client)
    WRONG_TRIES.spend(name_here)
    TRIES_AT_NAME.spend(caseless(name))
    player = Player.objects.by_login_name(name)
    # An unknown name costs a hash too, since Django computes one when it is given an unusable password.
    # `player.check_password` would hash an older kind again, which logs out the player's other browsers.
    stored = player.password if player else make_password(None)
    if not check_password(password, stored) or player is None:
        _even_out_refusal(password, stored)
        return None
    WRONG_TRIES.forget(name_here)
    if not player.is_active:
        raise ban_refusal(player)
    return player


def _even_out_refusal(password: str, checked: str) -> None:
    """Computes the other kind of hash too, on a site that still has a slow PBKDF2 password from release 1.0.

    Every refusal then costs one hash of each kind, so its time does not tell which names are that old.
    """
    old = Player.objects.filter(password__startswith=_OLD_HASH).values_list("password", flat=True).first()
    if old:
        check_password(password, make_password(None) if checked.startswith(_OLD_HASH) else old)


def confirm_owner(request: HttpRequest, player: Player, password: str) -> None:
    """Checks the player's password again, before a step for which a stolen login must not be enough.

    An account that has only single sign-on must have signed on in this browser a moment ago.
    """
    if relies_on_sign_on(player):
        if has_fresh_proof(request, player):
            return
        message = _("This account has no password. Confirm with %(provider)s on the site, or set a password.")
        raise Problem("no_password", message % {"provider": settings.OIDC_NAME}, status=403)
    if not player.has_usable_password():
        message = _("This account has no password. To set one, ask the site's operator for a reset link.")
        raise Problem("no_password", message, status=403)
    if check_login(player.username, password, client_address(request)) != player:
        raise Problem("wrong_password", _("That is not your current password."), status=403)


def check_strength(password: str, name: str) -> None:
    try:
        password_validation.validate_password(password, Player(username=name))
    except ValidationError as error:
        raise Problem("weak_password", " ".join(error.messages)) from None


def set_password(player: Player, password: str, *, revoke_tokens: bool = False) -> None:
    """Sets a new password. That logs out every browser, unless the caller then renews its own session."""
    check_strength(password, player.username)
    player.password = make_password(password)
    with transaction.atomic():
        player.save(update_fields=["password"])
        if revoke_tokens:
            player.tokens.all().delete()
        recheck_open_sockets()


def reset_link(player: Player) -> str:
    key = {"uidb36": user_pk_to_url_str(player), "key": default_token_generator.make_token(player)}
    return absolute_url(reverse("account_reset_password_from_key", kwargs=key))

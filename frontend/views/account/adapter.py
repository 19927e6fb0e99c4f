"""Applies this site's rules for names, redirects and mail to django-allauth's pages."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from accounts import actions, passwords
from accounts.models import Player
from infra.problems import Problem

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {"username_password_mismatch": passwords.MISMATCH}

    def clean_username(self, username: str, shallow: bool = False) -> str:
        try:
            return actions.free_name(username)
        except Problem as problem:
            raise ValidationError(problem.message, problem.code) from None

    def is_ajax(self, request: HttpRequest) -> bool:
        """These pages never answer in JSON, since programs use the API."""
        return False

    def is_safe_url(self, url: str) -> bool:
        """Only a path on this site may follow a login. The stock check fails on what is no URL at all."""
        return url.startswith("/") and url.isprintable() and url_has_allowed_host_and_scheme(url, None)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account_settings")

    def send_password_reset_mail(self, user: Player, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_password_reset_mail(user, email, {"user": user, "link": passwords.reset_link(user)})
        except OSError as error:
            logger.warning("A password reset could not be mailed: %s", type(error).__name__)
            raise Problem("unavailable", "The mail could not be sent. Try again later.", status=503) from None

"""Applies this site's rules for names, redirects and mail to django-allauth's pages."""

from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from accounts import actions, passwords
from frontend.form_errors import as_form_error


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {"username_password_mismatch": passwords.MISMATCH}

    def clean_username(self, username: str, shallow: bool = False) -> str:
        with as_form_error():
            return actions.available_handle(username)

    def is_ajax(self, request: HttpRequest) -> bool:
        """Turns off allauth's JSON answers, since programs use the API."""
        return False

    def is_safe_url(self, url: str) -> bool:
        """Allows only a path on this site after a login. allauth's own check crashes on malformed URLs."""
        return url.startswith("/") and url.isprintable() and url_has_allowed_host_and_scheme(url, None)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account_settings")

"""Chooses the language to answer in: the account's, else the browser's choice, else what it asks for."""

from django.http import HttpRequest
from django.utils.translation import get_language_from_request

AS_THE_BROWSER_ASKS = "auto"


def language_for(request: HttpRequest, accounts_choice: str | None) -> str:
    if accounts_choice is None:
        return get_language_from_request(request)
    if accounts_choice != AS_THE_BROWSER_ASKS:
        return accounts_choice
    # The cookie holds what somebody chose while logged out, which this account has overruled.
    without_cookies = HttpRequest()
    without_cookies.META = request.META
    return get_language_from_request(without_cookies)

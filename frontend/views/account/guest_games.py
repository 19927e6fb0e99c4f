"""After a login, asks whether the guest who used this browser was the person who has logged in.

A computer may be shared. Until the answer, the guest is only remembered in the new session.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account.utils import get_next_redirect_url
from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.credentials.authentication import optional_player, require_player
from accounts.entry.guests import holds_anything
from accounts.models import Player
from daily.queries import doubled_attempts
from frontend.languages import forget_language
from frontend.preferences import adopt_browser_preferences
from frontend.views.account.holdings import holdings_of
from frontend.views.account.login import FormPage
from frontend.views.account.settings import ForAccounts
from workflows.merging import merge_guest

SESSION_KEY = "guest"
_MOST_LISTED = 5


def asking_about_guest(login: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Wraps a login view, so that it goes on to ask about any guest whom the login replaced."""

    @wraps(login)
    def view(request: HttpRequest, **route: Any) -> HttpResponseBase:
        guest = optional_player(request)
        response = login(request, **route)
        account = optional_player(request)
        if not (guest and guest.is_guest and account and account.pk != guest.pk) or account.declared_bot:
            return response
        if not holds_anything(guest):
            merge_guest(guest, account)
            return response
        request.session[SESSION_KEY] = guest.pk
        return redirect(reverse("account_guest_games", query={"next": response["Location"]}))

    return view


class AnswerForm(forms.Form):
    mine = forms.ChoiceField(choices=[("yes", "yes"), ("no", "no")])


class GuestGames(ForAccounts, FormPage):
    template_name = "account/guest_games.html"
    form_class = AnswerForm

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if self._guest():
            return super().get(request, *args, **kwargs)
        request.session.pop(SESSION_KEY, None)
        return self._onward()

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        if guest := self._guest():
            kwargs |= {
                "guest": guest,
                "holdings": holdings_of(guest),
                "games": guest.games.order_by("-created_at")[:_MOST_LISTED],
                "doubled": doubled_attempts(guest, require_player(self.request)).count(),
            }
        return super().get_context_data(**kwargs)

    def form_valid(self, form: AnswerForm) -> HttpResponse:
        guest, response = self._guest(), self._onward()
        if guest and form.cleaned_data["mine"] == "yes":
            merge_guest(guest, require_player(self.request))
            adopt_browser_preferences(self.request)
            messages.success(self.request, _("Everything you did as a guest is now in your account."))
        elif guest:
            forget_language(response)
        self.request.session.pop(SESSION_KEY, None)
        return response

    def _guest(self) -> Player | None:
        guest_id = self.request.session.get(SESSION_KEY, 0)
        return Player.objects.filter(pk=guest_id, kind=Player.Kind.GUEST).first()

    def _onward(self) -> HttpResponse:
        return redirect(get_next_redirect_url(self.request) or "home")

"""The pages that change a display name and a handle."""

from typing import Any

from allauth.account.mixins import NextRedirectMixin
from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.credentials.authentication import optional_player, require_player
from accounts.credentials.bans import session_ban
from accounts.entry.guests import create_guest
from accounts.models import Player
from accounts.naming import rules
from frontend.views.account import forms
from frontend.views.account.login import FormPage
from frontend.views.account.settings import GuardedPage
from infra import lanes
from infra.rate_limits import client_address
from workflows.naming import change_handle, next_handle_at, set_display_name


def player_or_new_guest(request: HttpRequest) -> Player:
    if not optional_player(request):
        if ban := session_ban(request.session):
            raise ban
        login(request, create_guest(client_address(request)))
    return require_player(request)


@method_decorator(never_cache, name="dispatch")
class DisplayName(NextRedirectMixin, FormPage):  # type: ignore[misc]
    """Sets anyone's display name. Someone who is not logged in becomes a guest."""

    template_name = "account/display_name.html"
    form_class = forms.DisplayNameForm

    def get_initial(self) -> dict[str, Any]:
        player = optional_player(self.request)
        return {"display_name": player.display_name if player else ""}

    def form_valid(self, form: forms.DisplayNameForm) -> HttpResponse:
        request, name = self.request, form.cleaned_data["display_name"]
        if not optional_player(request):
            rules.clean_display_name(name)
        player = player_or_new_guest(request)
        set_display_name(player, name)
        if player.public_name == player.private_name:
            message = _("Others now see you as %(name)s.") % {"name": player.public_name}
        else:
            names = {"name": player.private_name, "handle": player.username}
            message = _("Your clubs see you as %(name)s. Everyone else sees your handle, %(handle)s.") % names
        messages.success(request, message)
        return redirect(get_next_redirect_url(request) or ("home" if player.is_guest else "account_settings"))


@lanes.PASSWORDS.holds
class Handle(GuardedPage):
    template_name = "account/handle.html"
    form_class = forms.HandleForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(not_before=next_handle_at(require_player(self.request)), **kwargs)

    def form_valid(self, form: forms.HandleForm) -> HttpResponse:
        player = self.confirmed_player(form)
        change_handle(player, form.cleaned_data["username"])
        message = _("Your handle is now %(username)s. Log in with it from now on.")
        messages.success(self.request, message % {"username": player.username})
        return redirect("account_settings")

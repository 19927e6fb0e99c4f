"""The page on which whoever started the site becomes its first operator."""

from typing import Any

from django.contrib.auth import login
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache

from accounts.credentials.authentication import optional_player
from accounts.entry.setup_links import create_first_operator, has_operator, promote_first_operator
from accounts.models import Player
from frontend.views.account import forms
from frontend.views.account.login import FormPage
from infra import lanes


@lanes.PASSWORDS.holds
@method_decorator(never_cache, name="dispatch")
class Setup(FormPage):
    """Creates the operator's account, or promotes the account that is logged in."""

    template_name = "account/setup.html"

    def get_form_class(self) -> type[forms.SetupCodeForm]:
        return forms.SetupCodeForm if self._account() else forms.FirstOperatorForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(has_operator=has_operator(), account=self._account(), **kwargs)

    def form_valid(self, form: forms.SetupCodeForm) -> HttpResponse:
        typed = form.cleaned_data
        if account := self._account():
            promote_first_operator(typed["code"], account)
        else:
            login(self.request, create_first_operator(typed["code"], typed["username"], typed["password1"]))
        return redirect("admin:index")

    def _account(self) -> Player | None:
        player = optional_player(self.request)
        return player if player and player.kind == Player.Kind.ACCOUNT else None

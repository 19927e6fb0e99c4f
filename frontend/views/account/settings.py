"""Account settings: privacy, password, email, tokens and deletion."""

from typing import Any

from allauth.account import views as allauth
from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.contrib.auth.mixins import UserPassesTestMixin
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.generic import TemplateView, View

from accounts import actions, passwords
from accounts.credentials.authentication import optional_player, require_player
from accounts.models import Player
from accounts.sign_on.identities import has_fresh_proof, relies_on_sign_on
from frontend.views.account import forms
from frontend.views.account.login import FormPage
from infra import lanes
from infra.problems import Problem
from workflows.declaring import declare_bot
from workflows.deleting import delete_account


@method_decorator(never_cache, name="dispatch")
class ForAccounts(UserPassesTestMixin, View):
    def test_func(self) -> bool:
        player = optional_player(self.request)
        return player is not None and not player.is_guest

    def handle_no_permission(self) -> HttpResponseRedirect:
        return redirect_to_login(self.request.path)


class GuardedPage(ForAccounts, FormPage):
    """A form that asks for the password again. An account that has only single sign-on signs on instead."""

    def get_form(self, form_class: Any = None) -> Any:
        form = super().get_form(form_class)
        if not require_player(self.request).has_usable_password():
            form.fields.pop("password", None)
        return form

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        player = require_player(self.request)
        must_sign_on = relies_on_sign_on(player) and not has_fresh_proof(self.request, player)
        return super().get_context_data(must_sign_on=must_sign_on, **kwargs)

    def confirmed_player(self, form: forms.LabelledForm) -> Player:
        """Returns the player, after checking that it is really them. A guest has no way to show that."""
        player = require_player(self.request)
        if not player.is_guest:
            passwords.confirm_owner(self.request, player, form.cleaned_data.get("password", ""))
        return player


class Settings(ForAccounts, TemplateView):
    template_name = "account/settings.html"

    def post(self, request: HttpRequest) -> HttpResponse:
        private = "profile_private" in request.POST
        actions.set_profile_private(require_player(request), private)
        messages.success(
            request, _("Your profile is now private.") if private else _("Your profile is now public.")
        )
        return redirect("account_settings")


@lanes.PASSWORDS.holds
class PasswordChange(ForAccounts, FormPage, allauth.PasswordChangeView):  # type: ignore[misc]
    form_class = forms.PasswordChangeForm

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"request": self.request}


@lanes.PASSWORDS.holds
class FirstPassword(GuardedPage):
    """Gives a password to an account that has only single sign-on."""

    template_name = "account/password_change.html"
    form_class = forms.FirstPasswordForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if (player := optional_player(request)) and relies_on_sign_on(player):
            return super().dispatch(request, *args, **kwargs)
        return redirect("account_reset_password")

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"user": require_player(self.request)}

    def form_valid(self, form: forms.FirstPasswordForm) -> HttpResponse:
        player = self.confirmed_player(form)
        passwords.set_password(player, form.cleaned_data["password1"])
        update_session_auth_hash(self.request, player)
        messages.success(self.request, _("You can now log in with your handle and this password too."))
        return redirect("account_settings")


@lanes.PASSWORDS.holds
class Email(GuardedPage):
    template_name = "account/email.html"
    form_class = forms.EmailForm

    def get_initial(self) -> dict[str, Any]:
        return {"email": require_player(self.request).email}

    def form_valid(self, form: forms.EmailForm) -> HttpResponse:
        player = self.confirmed_player(form)
        actions.set_email(player, form.cleaned_data["email"])
        done = _("Your email address is saved.") if player.email else _("Your email address is removed.")
        messages.success(self.request, done)
        return redirect("account_settings")


class Tokens(ForAccounts, FormPage):
    template_name = "account/tokens.html"
    form_class = forms.TokenForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        tokens = require_player(self.request).tokens.order_by("-created_at")
        return super().get_context_data(tokens=tokens, **kwargs)

    def form_valid(self, form: forms.TokenForm) -> HttpResponse:
        # Show the secret now. A redirect would mean storing it somewhere in between.
        secret = actions.create_token(require_player(self.request), form.cleaned_data["name"])
        return self.render_to_response(self.get_context_data(form=forms.TokenForm(), secret=secret))


class RevokeToken(ForAccounts):
    def post(self, request: HttpRequest, token_id: str) -> HttpResponse:
        try:
            actions.revoke_token(require_player(request), token_id)
        except Problem as problem:
            messages.error(request, problem.message)
        else:
            messages.success(request, _("The token is revoked."))
        return redirect("account_tokens")


@lanes.PASSWORDS.holds
class Declaration(GuardedPage):
    template_name = "account/bot.html"
    form_class = forms.CurrentPasswordForm

    def form_valid(self, form: forms.CurrentPasswordForm) -> HttpResponse:
        declare_bot(self.confirmed_player(form))
        messages.success(self.request, _("This account is now a bot."))
        return redirect("account_tokens")


@lanes.PASSWORDS.holds
class Deletion(GuardedPage):
    """Deletes an account or a guest. A guest is not asked for a password."""

    template_name = "account/delete.html"
    form_class = forms.CurrentPasswordForm

    def test_func(self) -> bool:
        return optional_player(self.request) is not None

    def form_valid(self, form: forms.LabelledForm) -> HttpResponse:
        delete_account(self.confirmed_player(form))
        logout(self.request)
        messages.success(self.request, _("Your account is deleted."))
        return redirect("home")

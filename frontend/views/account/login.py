"""Login, sign-up and password reset: allauth's pages, adapted for a visitor who is already a guest."""

from typing import Any

from allauth.account import views as allauth
from django.conf import settings
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.generic import FormView

from accounts.credentials.authentication import optional_player
from accounts.credentials.bans import session_ban
from accounts.entry.guests import holds_anything
from frontend.languages import forget_language
from frontend.preferences import adopt_browser_preferences
from frontend.views.account import forms
from frontend.views.account.holdings import holdings_of
from infra import lanes
from infra.problems import Problem, unavailable

_FIELDS_AT_FAULT = {
    "bad_name": ("username", "display_name"),
    "name_taken": ("username",),
    "unknown_code": ("code",),
    "weak_password": ("password1",),
    "wrong_password": ("oldpassword", "password"),
}


class FormPage(FormView[Any]):
    """A form view that shows a `Problem` as an error on the form, and keeps what was typed."""

    def get_form(self, form_class: Any = None) -> Any:
        if not hasattr(self, "form"):
            self.form = super().get_form(form_class)
        return self.form

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().post(request, *args, **kwargs)
        except Problem as problem:
            return self._refuse(problem)
        except OperationalError:
            return self._refuse(unavailable())

    def _refuse(self, problem: Problem) -> HttpResponse:
        at_fault = (name for name in _FIELDS_AT_FAULT.get(problem.code, ()) if name in self.form.fields)
        self.form.add_error(next(at_fault, None), problem.for_pages)
        response = self.form_invalid(self.form)
        if problem.retry_after:
            response.status_code, response["Retry-After"] = problem.status, problem.retry_after
        return response


class ForVisitors(FormPage):
    """Redirects anyone who is already logged in to an account."""

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        player = optional_player(request)
        if player and not player.is_guest:
            return redirect(self.get_success_url() or "home")
        return super().get(request, *args, **kwargs)


@lanes.PASSWORDS.holds
class Login(ForVisitors, allauth.LoginView):  # type: ignore[misc]
    form_class = forms.LoginForm


class NewAccountPage(ForVisitors):
    """Asks whether the guest on this browser is the person who is making an account."""

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        if (guest := optional_player(self.request)) and guest.is_guest and holds_anything(guest):
            kwargs |= {"guest": guest, "holdings": holdings_of(guest)}
        return super().get_context_data(**kwargs)

    def form_valid(self, form: forms.NewAccountForm) -> HttpResponse:
        response = super().form_valid(form)
        if form.disowns_guest:
            forget_language(response)
        else:
            adopt_browser_preferences(self.request)
        return response


@lanes.PASSWORDS.holds
class SignUp(NewAccountPage, allauth.SignupView):  # type: ignore[misc]
    form_class = forms.SignUpForm


@lanes.PASSWORDS.holds
class ResetRequest(FormPage, allauth.PasswordResetView):  # type: ignore[misc]
    form_class = forms.ResetRequestForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(sends_mail=settings.SENDS_MAIL, **kwargs)


@lanes.PASSWORDS.holds
class Reset(FormPage, allauth.PasswordResetFromKeyView):  # type: ignore[misc]
    form_class = forms.ResetForm

    def logout(self) -> None:
        """Logs out an account, but leaves a guest logged in, so that they can be asked about their games."""
        if (player := optional_player(self.request)) and not player.is_guest:
            super().logout()


class Logout(allauth.LogoutView):  # type: ignore[misc]
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if session_ban(request.session):
            request.session.flush()
        response: HttpResponse = super().post(request, *args, **kwargs)
        return response

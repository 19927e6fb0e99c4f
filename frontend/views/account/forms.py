"""The account pages' forms. Several are allauth's, with this site's labels and actions."""

from typing import Any, ClassVar

from allauth.account import forms as allauth
from django import forms
from django.conf import settings
from django.http import HttpRequest
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from django_stubs_ext import StrOrPromise

from accounts import passwords
from accounts.credentials.authentication import optional_player
from accounts.models import Player
from accounts.naming import rules
from accounts.sign_on.identities import unlink
from frontend.views.account.reset_mail import mail_reset_links
from infra.pasted_links import LONGEST_TEXT
from infra.problems import Problem
from infra.rate_limits import RateLimit, client_address
from workflows.naming import sign_up

RESETS_FROM_ADDRESS = RateLimit(gettext_noop("password resets from your address"), "150/hour")

Labels = dict[str, tuple[StrOrPromise, StrOrPromise]]

_NEW_PASSWORD: Labels = {
    "password1": (gettext_lazy("New password"), passwords.RULE),
    "password2": (gettext_lazy("New password again"), ""),
}


class LabelledForm(forms.Form):
    """A form whose `labels` give its fields their order, labels and help texts."""

    labels: ClassVar[Labels] = {}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, (label, help_text) in self.labels.items():
            field = self.fields[name]
            field.label, field.help_text = label, help_text
            field.widget.attrs.pop("placeholder", None)
            field.widget.attrs.update(autocapitalize="none", spellcheck="false")
        self.order_fields(self.labels)


class LoginForm(LabelledForm, allauth.LoginForm):  # type: ignore[misc]
    labels = {"login": (gettext_lazy("Name"), ""), "password": (gettext_lazy("Password"), "")}


class NewAccountForm(LabelledForm):
    @property
    def disowns_guest(self) -> bool:
        """Whether they say that the guest on this browser was someone else."""
        return bool(self.data.get("guest_is_mine") == "no")


class FirstSignOnForm(NewAccountForm):
    labels = {
        "username": (
            gettext_lazy("Name"),
            format_lazy("{} {}", gettext_lazy("Your handle, which the leaderboards show."), rules.RULE),
        )
    }
    username = forms.CharField(max_length=100)


class SignUpForm(NewAccountForm, allauth.SignupForm):  # type: ignore[misc]
    labels = {
        "username": (
            gettext_lazy("Name"),
            format_lazy(
                "{} {}", gettext_lazy("Your handle, for logging in and on the leaderboards."), rules.RULE
            ),
        ),
        "password1": (gettext_lazy("Password"), passwords.RULE),
        "password2": (gettext_lazy("Password again"), ""),
        "email": (
            gettext_lazy("Email (optional)"),
            gettext_lazy("Nobody else sees it. It is used only if you forget your password."),
        ),
    }

    def try_save(self, request: HttpRequest) -> tuple[Player, None]:
        player = sign_up(
            self.cleaned_data["username"],
            self.cleaned_data["password1"],
            email=self.cleaned_data["email"],
            visitor=None if self.disowns_guest else optional_player(request),
            client=client_address(request),
        )
        # Revoke the token that they got as a guest. A browser never stores it.
        player.tokens.all().delete()
        request.user = player
        return player, None


class CurrentPasswordForm(LabelledForm):
    labels = {"password": (gettext_lazy("Your password"), "")}
    password = forms.CharField(strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"}))


class EmailForm(CurrentPasswordForm):
    labels = {
        "email": (gettext_lazy("Email"), gettext_lazy("Leave it empty to remove it.")),
        **CurrentPasswordForm.labels,
    }
    email = forms.EmailField(max_length=254, required=False)


class PasswordChangeForm(LabelledForm, allauth.ChangePasswordForm):  # type: ignore[misc]
    labels = {"oldpassword": (gettext_lazy("Current password"), ""), **_NEW_PASSWORD}

    def __init__(self, *args: Any, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request = request

    def clean_oldpassword(self) -> None:
        passwords.confirm_owner(self.request, self.user, self.cleaned_data["oldpassword"])

    def save(self) -> None:
        passwords.set_password(self.user, self.cleaned_data["password1"])


class FirstPasswordForm(LabelledForm, allauth.SetPasswordForm):  # type: ignore[misc]
    labels = _NEW_PASSWORD


class ResetRequestForm(LabelledForm, allauth.ResetPasswordForm):  # type: ignore[misc]
    labels = {"email": (gettext_lazy("Email"), gettext_lazy("The address in your account's settings."))}

    def save(self, request: HttpRequest) -> None:
        if not settings.SENDS_MAIL:
            raise Problem("no_mail", _("This site sends no mail. Ask its operator for a reset link."))
        RESETS_FROM_ADDRESS.spend(client_address(request))
        mail_reset_links(self.cleaned_data["email"], self.users)


class ResetForm(LabelledForm, allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    labels = _NEW_PASSWORD

    def save(self) -> None:
        # Whoever had the old password could have made tokens with it, or linked their own single sign-on.
        had_password = self.user.has_usable_password()
        passwords.set_password(self.user, self.cleaned_data["password1"], revoke_tokens=True)
        if had_password:
            unlink(self.user)


class TokenForm(LabelledForm):
    labels = {
        "name": (gettext_lazy("Name of a new token"), gettext_lazy("What it is for, such as “my bot”."))
    }
    name = forms.CharField(max_length=60)


class CodeForm(LabelledForm):
    labels = {
        "code": (
            gettext_lazy("Code"),
            gettext_lazy("From your invitation, or the login code that was printed for you."),
        )
    }
    code = forms.CharField(max_length=LONGEST_TEXT, widget=forms.TextInput({"autocomplete": "off"}))


class SetupCodeForm(CodeForm):
    labels = {
        "code": (gettext_lazy("Code"), gettext_lazy("From the link that the site printed when it started."))
    }


class FirstOperatorForm(SetupCodeForm):
    labels = {
        **{name: SignUpForm.labels[name] for name in ("username", "password1", "password2")},
        **SetupCodeForm.labels,
    }
    username = forms.CharField(max_length=100, widget=forms.TextInput({"autocomplete": "username"}))
    password1 = forms.CharField(strip=False, widget=forms.PasswordInput({"autocomplete": "new-password"}))
    password2 = forms.CharField(strip=False, widget=forms.PasswordInput({"autocomplete": "new-password"}))

    def clean_password2(self) -> None:
        if self.cleaned_data["password2"] != self.cleaned_data.get("password1"):
            raise forms.ValidationError(_("The two passwords differ."))


class DisplayNameForm(forms.Form):
    display_name = forms.CharField(
        label=gettext_lazy("Display name"), max_length=200, required=False, help_text=rules.DISPLAY_RULE
    )


class HandleForm(CurrentPasswordForm):
    labels = {"username": (gettext_lazy("New handle"), rules.RULE), **CurrentPasswordForm.labels}
    username = forms.CharField(max_length=100)

"""Under /accounts/. The names that allauth looks for are its own."""

from allauth.account import views as allauth
from django.urls import path, re_path
from django.views.generic import RedirectView

from frontend.views.account import login
from frontend.views.account import settings as settings

urlpatterns = [
    path("", RedirectView.as_view(pattern_name="account_settings")),
    path("login/", login.Login.as_view(), name="account_login"),
    path("signup/", login.SignUp.as_view(), name="account_signup"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("settings/", settings.Settings.as_view(), name="account_settings"),
    path("email/", settings.Email.as_view(), name="account_email"),
    path("tokens/", settings.Tokens.as_view(), name="account_tokens"),
    path("tokens/<str:token_id>/revoke/", settings.RevokeToken.as_view(), name="account_revoke_token"),
    path("delete/", settings.Deletion.as_view(), name="account_delete"),
    path("password/change/", settings.PasswordChange.as_view(), name="account_change_password"),
    path(
        "password/set/",
        RedirectView.as_view(pattern_name="account_reset_password"),
        name="account_set_password",
    ),
    path("password/reset/", login.ResetRequest.as_view(), name="account_reset_password"),
    path("password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>[-0-9A-Za-z]+)/$",
        login.Reset.as_view(),
        name="account_reset_password_from_key",
    ),
]

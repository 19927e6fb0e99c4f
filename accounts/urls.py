from django.urls import path

from accounts import api

urlpatterns = [
    path("guests/", api.Guests.as_view(), name="guests"),
    path("accounts/", api.Accounts.as_view(), name="accounts"),
    path("tokens/", api.Logins.as_view(), name="logins"),
    path("me/", api.Me.as_view(), name="me"),
    path("me/password/", api.Password.as_view(), name="password"),
    path("me/tokens/", api.Tokens.as_view(), name="tokens"),
    path("me/tokens/<str:token_id>/", api.OneToken.as_view(), name="token"),
]

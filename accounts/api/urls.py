from django.urls import path

from accounts.api import views

urlpatterns = [
    path("guests/", views.Guests.as_view(), name="guests"),
    path("accounts/", views.Accounts.as_view(), name="accounts"),
    path("tokens/", views.Logins.as_view(), name="logins"),
    path("me/", views.Me.as_view(), name="me"),
    path("me/password/", views.Password.as_view(), name="password"),
    path("me/tokens/", views.Tokens.as_view(), name="tokens"),
    path("me/tokens/<str:token_id>/", views.OneToken.as_view(), name="token"),
]

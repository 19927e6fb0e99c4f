from django.urls import path

from accounts.api import views

urlpatterns = [
    path("guests/", views.Guests.as_view(), name="guests"),
    path("me/password/", views.Password.as_view(), name="password"),
    path("me/preferences/", views.Preferences.as_view(), name="preferences"),
    path("me/tokens/", views.Tokens.as_view(), name="tokens"),
    path("me/tokens/<str:token_id>/", views.OneToken.as_view(), name="token"),
]

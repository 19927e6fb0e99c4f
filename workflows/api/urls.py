from django.urls import path

from workflows.api import views

urlpatterns = [
    path("accounts/", views.Accounts.as_view(), name="accounts"),
    path("tokens/", views.Logins.as_view(), name="logins"),
    path("me/", views.Me.as_view(), name="me"),
    path("me/handle/", views.Handle.as_view(), name="handle"),
]

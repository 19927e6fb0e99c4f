from django.urls import path

from accounts import api

urlpatterns = [
    path("guests/", api.Guests.as_view(), name="guests"),
]

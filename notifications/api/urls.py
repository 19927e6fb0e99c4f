from django.urls import path

from notifications.api import views

urlpatterns = [
    path("me/notifications/", views.Notifications.as_view(), name="notifications"),
    path("me/notifications/read/", views.Read.as_view(), name="read-notifications"),
    path("me/push/", views.Push.as_view(), name="push"),
]

from django.urls import path

from moderation.api import views

urlpatterns = [
    path("reports/", views.Reports.as_view(), name="reports"),
    path("me/messages/", views.Messages.as_view(), name="messages"),
    path("me/messages/read/", views.Read.as_view(), name="read-messages"),
]

from django.urls import path

from workflows.api import club_chat, clubs, offline, views

urlpatterns = [
    path("clubs/", clubs.Clubs.as_view(), name="clubs"),
    path("clubs/join/", clubs.Join.as_view(), name="club-join"),
    path("clubs/<slug:club_id>/", clubs.OneClub.as_view(), name="club"),
    path("clubs/<slug:club_id>/rules/", clubs.Rules.as_view(), name="club-rules"),
    path("clubs/<slug:club_id>/leave/", clubs.Leave.as_view(), name="club-leave"),
    path("clubs/<slug:club_id>/code/", clubs.Code.as_view(), name="club-code"),
    path("clubs/<slug:club_id>/applications/", clubs.Applications.as_view(), name="club-applications"),
    path("clubs/<slug:club_id>/approve/", clubs.Approve.as_view(), name="club-approve"),
    path("clubs/<slug:club_id>/remove/", clubs.Remove.as_view(), name="club-remove"),
    path("clubs/<slug:club_id>/bars/", clubs.Bars.as_view(), name="club-bars"),
    path("clubs/<slug:club_id>/unbar/", clubs.Unbar.as_view(), name="club-unbar"),
    path("clubs/<slug:club_id>/role/", clubs.Roles.as_view(), name="club-role"),
    path("offline/stock/", offline.Stock.as_view(), name="offline-stock"),
    path("offline/games/", offline.Games.as_view(), name="offline-games"),
    path("offline/attempts/", offline.Attempts.as_view(), name="offline-attempts"),
    path("clubs/<slug:club_id>/webhook/", club_chat.ClubWebhook.as_view(), name="club-webhook"),
    path("clubs/<slug:club_id>/webhook/test/", club_chat.WebhookTest.as_view(), name="club-webhook-test"),
    path("accounts/", views.Accounts.as_view(), name="accounts"),
    path("tokens/", views.Logins.as_view(), name="logins"),
    path("me/", views.Me.as_view(), name="me"),
    path("me/handle/", views.Handle.as_view(), name="handle"),
    path("me/bot/", views.Declaration.as_view(), name="declare-bot"),
]

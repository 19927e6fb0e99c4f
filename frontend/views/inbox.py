"""The inbox's page."""

from contextlib import suppress

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.credentials.authentication import optional_player
from frontend.views import live_page
from infra.database import DatabaseFault
from infra.pages import PAGE_SIZE
from notifications.inbox import mark_read
from notifications.kinds import all_kinds
from notifications.models import Notification, Topic
from notifications.queries import seen_notifications

_HOURS = [f"{hour:02}:00" for hour in range(24)]
_ICONS = {
    Topic.DUELS: "user",
    Topic.TOURNAMENTS: "trophy",
    Topic.CLUBS: "cards",
    Topic.REVIEWS: "search",
    Topic.MODERATORS: "shield",
}


@live_page
def inbox(request: HttpRequest) -> HttpResponse:
    """Lists a page of the inbox. Its unread items stand out this once, and are then read."""
    if (player := optional_player(request)) is None:
        return render(request, "inbox/inbox.html", {"hours": _HOURS})
    notes = Notification.objects.of(player).order_by("-created_at", "-pk")
    page = Paginator(notes, PAGE_SIZE).get_page(request.GET.get("page"))
    items = [(each, _ICONS[all_kinds()[each.kind].topic]) for each in seen_notifications(list(page), player)]
    if unread := [note.pk for note in page if not note.read]:
        with suppress(DatabaseFault):
            mark_read(player, unread)
    return render(request, "inbox/inbox.html", {"items": items, "page": page, "hours": _HOURS})

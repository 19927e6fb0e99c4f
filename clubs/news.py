"""Tells a club's admins that somebody asks to join, and the newcomer that they are in."""

from django.db.models import Count, Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from clubs.models import Club, Role
from clubs.queries import clubs_of
from notifications.kinds import Words, kind
from notifications.models import Notification, Topic


def _managed(player: Player) -> QuerySet[Club]:
    managed = player.memberships.current().exclude(role=Role.MEMBER).values("club")
    waiting = Count("applications", filter=Q(applications__player__is_active=True))
    return Club.objects.filter(pk__in=managed).annotate(waiting=waiting)


@kind("club_request", Topic.CLUBS, _managed)
def requested(club: Club, note: Notification) -> Words | None:
    if not (count := vars(club)["waiting"]):
        return None
    text = ngettext(
        "%(count)s person is waiting to join %(club)s.",
        "%(count)s people are waiting to join %(club)s.",
        count,
    )
    return Words(text % {"count": count, "club": club.name}, reverse("club-manage", args=[club.pk]))


@kind("club_admission", Topic.CLUBS, clubs_of)
def admitted(club: Club, note: Notification) -> Words:
    return Words(_("You have been let into %(club)s.") % {"club": club.name}, club.get_absolute_url())

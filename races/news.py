"""Tells players of a room in their club, and of an answer to their challenge link."""

from datetime import timedelta

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.naming.display_names import shown_names
from clubs.models import Club, Membership
from clubs.queries import clubs_of
from games.engine import MODES
from notifications.kinds import Words, kind
from notifications.models import Notification, Topic
from races.models import ChallengeLink, Race, Seat


def announce_room(race: Race) -> None:
    others = Membership.objects.present().filter(club=race.club_id).exclude(player=race.host_id)
    room_open.send_again(others.values_list("player", flat=True), race.club_id)


@kind("club_room", Topic.CLUBS, clubs_of)
def room_open(club: Club, note: Notification) -> Words | None:
    if (room := club.races.unfinished().filter(starts_at=None).order_by("created_at").last()) is None:
        return None
    text = _("A room is open in %(club)s (%(mode)s).") % {"club": club.name, "mode": MODES[room.mode].label}
    return Words(text, reverse("race", args=[room.pk]), good_for=timedelta(minutes=10))


def announce_answer(race: Race) -> None:
    """Tells the player whose ghost has been raced from a link, unless they raced it themselves."""
    players = dict(race.seats.values_list("role", "player"))
    if (owner := players.get(Seat.Role.GHOST)) and owner != players.get(Seat.Role.PLAYER):
        answered.send_again([owner], race.challenge_link_id)


def _links(player: Player) -> QuerySet[ChallengeLink]:
    return ChallengeLink.objects.filter(game__player=player, game__voided=False)


@kind("challenge_answer", Topic.DUELS, _links)
def answered(link: ChallengeLink, note: Notification) -> Words | None:
    tries = Seat.objects.filter(
        race__challenge_link=link, race__ended_at__isnull=False, role=Seat.Role.PLAYER, player__is_active=True
    )
    latest = tries.exclude(player=note.player).select_related("player").order_by("race__ended_at").last()
    if latest is None:
        return None
    name = shown_names([latest.player, note.player])[latest.player_id]
    return Words(_("%(name)s answered your challenge.") % {"name": name}, link.get_absolute_url())

"""Describes what a guest holds, so that whoever logs in or signs up can tell whether it is theirs."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from clubs.queries import memberships_of
from races.models import Seat
from tournaments.models import Tournament
from tournaments.queries import title_of


def holdings_of(guest: Player) -> list[str]:
    """Returns a short phrase for each thing that the guest has, such as games or a place in a club."""
    phrases = []
    if count := guest.games.count():
        phrases.append(ngettext("%(count)s game", "%(count)s games", count) % {"count": count})
    if count := guest.puzzle_attempts.count():
        phrases.append(ngettext("%(count)s puzzle", "%(count)s puzzles", count) % {"count": count})
    for membership in memberships_of(guest):
        phrases.append(_("A place in the club “%(name)s”") % {"name": membership.club.name})
    for application in guest.club_applications.select_related("club"):
        phrases.append(_("A request to join the club “%(name)s”") % {"name": application.club.name})
    for tournament in Tournament.objects.filter(entrants__player=guest, ended_at=None):
        phrases.append(_("A place in the tournament “%(name)s”") % {"name": title_of(tournament)})
    if guest.seats.filter(role=Seat.Role.PLAYER, game=None).exists():
        phrases.append(_("A seat in a race that has not started"))
    return phrases

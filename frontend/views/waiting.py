"""Lists what is waiting for a player, such as open rooms and tournaments, for the top of the home page."""

from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Count, Q
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from accounts.naming.display_names import shown_names
from clubs.models import Application, Club
from clubs.queries import memberships_of
from frontend.templatetags.labels import tournament_title
from games.engine import MODES
from infra import clock
from races.ghosts.challenge_links import unseen_answers
from races.queries import rooms_of
from tournaments.queries import on_and_next, tournaments_of

_MOST_OF_A_KIND = 3
_SOON = timedelta(hours=1)


class Waiting(NamedTuple):
    subject: str
    """The name of the club, the tournament or the player that it is about."""
    words: str
    url: str


def waiting_for(player: Player) -> list[Waiting]:
    memberships = memberships_of(player)
    clubs = {each.club_id: each.club for each in memberships}
    managed = {each.club_id: each.club for each in memberships if each.is_admin}
    return [*_rooms(clubs), *_tournaments(player), *_answers(player), *_applications(managed)]


def _rooms(clubs: dict[str, Club]) -> Iterator[Waiting]:
    for room in rooms_of(clubs, _MOST_OF_A_KIND):
        if room.starts_at is None and room.club_id:
            words = _("A room is open for %(mode)s.") % {"mode": MODES[room.mode].label}
            yield Waiting(clubs[room.club_id].name, words, reverse("race", args=[room.id]))


def _tournaments(player: Player) -> Iterator[Waiting]:
    soon = tournaments_of(player.pk).filter(Q(starts_at=None) | Q(starts_at__lte=clock.now() + _SOON))
    for tournament in on_and_next(soon)[:_MOST_OF_A_KIND]:
        if tournament.starts_at is None:
            words = _("This tournament starts when its organiser says.")
        elif tournament.is_under_way:
            words = _("This tournament is on now.")
        else:
            words = _("It starts within the hour.")
        yield Waiting(tournament_title(tournament), words, tournament.get_absolute_url())


def _answers(player: Player) -> Iterator[Waiting]:
    seats = unseen_answers(player)[:_MOST_OF_A_KIND]
    names = shown_names(seat.player for seat in seats)
    for seat in seats:
        url = reverse("challenge", args=[seat.race.challenge_link_id])
        yield Waiting(names[seat.player_id], _("Your challenge was answered."), url)


def _applications(clubs: dict[str, Club]) -> Iterator[Waiting]:
    if not clubs:
        return
    waiting = Application.objects.filter(club__in=clubs, player__is_active=True)
    for club_id, count in waiting.values_list("club").annotate(Count("pk")):
        words = ngettext(
            "%(count)s person is waiting to join.", "%(count)s people are waiting to join.", count
        ) % {"count": count}
        yield Waiting(clubs[club_id].name, words, reverse("club-manage", args=[club_id]))

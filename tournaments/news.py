"""Tells players that a tournament is about to start."""

from datetime import timedelta
from math import ceil

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs.models import Membership
from infra import clock
from notifications.kinds import Words, kind
from notifications.models import Notification, Topic
from tournaments.models import Tournament, TournamentQuerySet
from tournaments.queries import title_of, tournaments_of

NOTICE = timedelta(minutes=15)
STILL_NEWS = timedelta(minutes=5)
"""How long after the start players are still told, as when its organiser has started it by hand."""


def starting_soon() -> TournamentQuerySet:
    now = clock.now()
    return Tournament.objects.unfinished().filter(starts_at__range=(now - STILL_NEWS, now + NOTICE))


@transaction.atomic
def announce_start(tournament: Tournament) -> None:
    """Tells the entrants, or all of its club. Each is told once for each starting time that it has."""
    players = (
        Membership.objects.present().filter(club=tournament.club_id)
        if tournament.club_id
        else tournament.entrants.still_in()
    )
    starting.send(players.values_list("player", flat=True), tournament.pk, _occasion(tournament))


@kind("tournament_start", Topic.TOURNAMENTS, lambda player: tournaments_of(player.pk))
def starting(tournament: Tournament, note: Notification) -> Words | None:
    if tournament.cancelled or note.occasion != _occasion(tournament):
        return None
    return Words(_start_in_words(tournament), tournament.get_absolute_url(), tournament.ended_at is not None)


def _occasion(tournament: Tournament) -> str:
    return f"{tournament.starts_at.timestamp():.0f}" if tournament.starts_at else ""


def _start_in_words(tournament: Tournament) -> str:
    assert tournament.starts_at
    minutes = ceil((tournament.starts_at - clock.now()) / timedelta(minutes=1))
    if minutes > 0:
        text = ngettext(
            "The tournament “%(name)s” starts in %(count)s minute.",
            "The tournament “%(name)s” starts in %(count)s minutes.",
            minutes,
        )
    elif tournament.ended_at:
        text = _("The tournament “%(name)s” is over.")
    else:
        text = _("The tournament “%(name)s” is on now.")
    return text % {"name": title_of(tournament), "count": minutes}

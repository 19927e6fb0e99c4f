"""Finds tournaments: by id or code, for the calendar, and those of one player."""

from datetime import datetime

import msgspec
from django.db.models import Count, F, OuterRef, Q, Subquery
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import Player
from clubs.models import Membership
from clubs.queries import check_member
from infra.ids import code_in
from infra.problems import Problem, not_found
from infra.rate_limits import RateLimit
from tournaments.models import Entrant, Tournament, TournamentQuerySet, runs_all_tournaments

CODE_TRIES = RateLimit(gettext_noop("tournament codes from your address"), "1000/minute")
PODIUM = 3


class Trophy(msgspec.Struct):
    """A place on a podium. `tournament` and `name` are null if the tournament is not public."""

    rank: int
    players: int
    ended_at: datetime
    tournament: str | None
    name: str | None
    organiser_id: int | None


def find_tournament(tournament_id: str) -> Tournament:
    tournament = Tournament.objects.select_related("organiser").filter(pk=tournament_id).first()
    if tournament is None:
        raise not_found("tournament")
    return tournament


def tournament_for(viewer: Player | None, tournament_id: str) -> Tournament:
    """Returns the tournament, unless it belongs to a club that the viewer is not a member of."""
    tournament = find_tournament(tournament_id)
    if tournament.club_id and not runs_all_tournaments(viewer):
        check_member(tournament.club_id, viewer.pk if viewer else None)
    return tournament


def tournament_with_code(text: str, client: str) -> Tournament:
    CODE_TRIES.spend(client)
    tournament = Tournament.objects.select_related("organiser").filter(code=code_in(text)).first()
    if tournament is None:
        raise Problem("not_found", _("No tournament has that code. Check it with the organiser."), status=404)
    return tournament


def listed_tournaments() -> TournamentQuerySet:
    not_banned = Q(organiser=None) | Q(organiser__is_active=True)
    return Tournament.objects.select_related("organiser").filter(not_banned, public=True, cancelled=False)


def on_and_next(tournaments: TournamentQuerySet) -> TournamentQuerySet:
    """Returns the unfinished ones by starting time. Those that wait for their organiser come last."""
    return tournaments.unfinished().order_by(F("starts_at").asc(nulls_last=True), "created_at")


def with_players(tournaments: TournamentQuerySet) -> TournamentQuerySet:
    """Adds the number of `players` to each tournament."""
    field = Entrant.objects.counted().filter(tournament=OuterRef("pk")).values("tournament")
    return tournaments.annotate(players=Subquery(field.annotate(size=Count("pk")).values("size")))


def tournaments_of(player_id: int) -> TournamentQuerySet:
    """Returns the tournaments that the player organises or has entered, and those of their clubs."""
    entered = Entrant.objects.filter(player=player_id, removed=False, withdrawn=False).values("tournament")
    own = Q(club=None) & (Q(organiser=player_id) | Q(pk__in=entered))
    clubs = Q(club__in=Membership.objects.current().filter(player=player_id).values("club"), cancelled=False)
    return Tournament.objects.select_related("organiser").filter(own | clubs)


def next_in_series(tournament: Tournament) -> str | None:
    """Returns the id of the repeat that is on or next, for a tournament that has begun or is over."""
    if not (tournament.repeat or tournament.planned_at) or tournament.is_upcoming:
        return None
    others = Tournament.objects.filter(series=tournament.series).exclude(pk=tournament.pk)
    return on_and_next(others).values_list("pk", flat=True).first()


def current_in_series(tournament: Tournament) -> Tournament:
    """Returns the repeat that is on or next, or the last one if the series has stopped."""
    series = Tournament.objects.select_related("organiser").filter(series=tournament.series)
    return on_and_next(series).first() or series.latest("created_at", "starts_at")


def skip_if_empty(tournament: Tournament) -> Tournament:
    """Returns the tournament that a link or a code leads to: a repeat that nobody joined is passed over."""
    if tournament.cancelled and not tournament.entrants.exists():
        return current_in_series(tournament)
    return tournament


def trophies_of(player: Player) -> list[Trophy]:
    """Returns the player's places on a podium, in tournaments in which they played. The latest is first."""
    field = Entrant.objects.filter(tournament=OuterRef("tournament"), rank__isnull=False)
    size = field.values("tournament").annotate(players=Count("pk")).values("players")
    podiums = (
        player.entrants.filter(rank__lte=PODIUM, points__gt=0, tournament__in=Tournament.objects.finished())
        .annotate(players=Subquery(size))
        .order_by("-tournament__ended_at")
    )
    about = [f"tournament__{name}" for name in ("ended_at", "pk", "name", "public", "organiser")]
    rows = podiums.values_list("rank", "players", *about)
    return [
        Trophy(rank, players, ended_at, pk if public else None, name if public else None, organiser)
        for rank, players, ended_at, pk, name, public, organiser in rows
    ]


def title_of(tournament: Tournament | Trophy) -> str:
    """Returns a tournament's name, translated if it is one of the site's own two."""
    name = tournament.name or ""
    sites_own = {"Evening tournament": _("Evening tournament"), "Weekly open": _("Weekly open")}
    return name if tournament.organiser_id else sites_own.get(name, name)

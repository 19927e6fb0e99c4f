"""Brings a club's boards and seasons into line with its members' attempts.

An ending, a void, a ban or a change of members only leaves a `Recount`. Whoever reads the club next works
those off first, unless the worker has.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date
from itertools import islice

from django.db import transaction

from clubs.models import TOPIC, Club, Membership, Recount, season_of
from daily.models import GAME_KIND, Challenge
from games.engine import MODES
from games.models import Game
from games.play.endings import expire_some
from infra import clock
from infra.locks import lock
from infra.quarantine import Quarantine
from infra.realtime.notify import notify
from leaderboards.clubs.results import boards_of, due_results, modes_of, season_totals, stored_results
from leaderboards.clubs.scoring import DayBoard, Totals, leaders_of
from leaderboards.models import ClubResult, Season

PLAYERS_AT_A_TIME, BOARDS_AT_A_TIME = 50, 12
"""In one transaction, for which everyone's moves wait on SQLite."""

_counting = Quarantine[str]("Counting the results of club")


def count_if_asked(club_ids: Collection[str]) -> None:
    """Readers call this first, so that no result waits for the worker."""
    if not club_ids:
        return
    overdue = Game.objects.overdue().filter(kind=GAME_KIND)
    if overdue.exists():
        expire_some(overdue.filter(player__in=Membership.objects.filter(club__in=club_ids).values("player")))
    # Only what has been asked by now, or a busy club could keep its reader for ever.
    for club_id, last in dict(
        Recount.objects.filter(club__in=club_ids).order_by("pk").values_list("club", "pk")
    ).items():
        asked = Recount.objects.filter(club=club_id, pk__lte=last)
        while _counting.attempt(club_id, _count_a_slice, club_id) and asked.exists():
            pass


def count_for_some_club() -> bool:
    """`False` if no club is waiting."""
    asked = Recount.objects.exclude(club__in=_counting.held()).order_by("pk").first()
    if asked:
        _counting.attempt(asked.club_id, _count_a_slice, asked.club_id)
    return asked is not None


@transaction.atomic
def _count_a_slice(club_id: str) -> bool:
    lock(Club.objects.filter(pk=club_id))
    waiting = Recount.objects.filter(club=club_id).order_by("pk")
    if (first := waiting.first()) is None:
        return False
    asked = dict(waiting.filter(since=first.since).values_list("pk", "player_id")[:PLAYERS_AT_A_TIME])
    players = set(asked.values())
    due, stored = due_results(club_id, first.since, players), stored_results(club_id, first.since, players)
    changes: defaultdict[int, dict[int, int | None]] = defaultdict(dict)
    for (challenge_id, player_id), _ in due.items() ^ stored.items():
        changes[challenge_id][player_id] = due.get((challenge_id, player_id))
    _apply(club_id, dict(islice(changes.items(), BOARDS_AT_A_TIME)))
    if len(changes) <= BOARDS_AT_A_TIME:
        Recount.objects.filter(pk__in=asked).delete()
    return True


def _apply(club_id: str, changes: dict[int, dict[int, int | None]]) -> None:
    """By challenge and player: the new key, or `None` for a result that goes."""
    boards = boards_of(club_id, changes)
    by_season: defaultdict[date, list[tuple[int, str]]] = defaultdict(list)
    for challenge_id, day, mode in Challenge.objects.filter(pk__in=changes).values_list("pk", "date", "mode"):
        by_season[season_of(day)].append((challenge_id, mode))
    for month, challenges in by_season.items():
        season = _season(club_id, month)
        totals = Totals(season.totals)
        for challenge_id in (challenge_id for challenge_id, mode in challenges if mode in season.modes):
            keys = {**boards[challenge_id].keys, **changes[challenge_id]}
            totals.add(boards[challenge_id], -1)
            totals.add(DayBoard({player_id: key for player_id, key in keys.items() if key is not None}))
        _store(season, totals)
    for challenge_id, keys in changes.items():
        ClubResult.objects.filter(club=club_id, challenge=challenge_id, player_id__in=keys).delete()
    ClubResult.objects.bulk_create(
        ClubResult(club_id=club_id, challenge_id=challenge_id, player_id=player_id, key=key)
        for challenge_id, keys in changes.items()
        for player_id, key in keys.items()
        if key is not None
    )


def choose_modes(club: Club, modes: Iterable[str]) -> None:
    """For all of the season under way, and those after it. The caller holds the club's lock."""
    season = _season(club.pk, season_of(clock.today()))
    chosen = sorted(set(modes), key=list(MODES).index)
    if chosen != season.modes:
        season.modes = chosen
        add_up(season)


def add_up(season: Season) -> None:
    """From the stored results. The caller holds the club's lock."""
    _store(season, season_totals(season.club_id, season.month, season.modes))
    notify(TOPIC, season.club_id)


def add_up_month(club_id: str, month: date) -> None:
    add_up(_season(club_id, month))


def delete_tables(club: Club) -> None:
    club.results.all().delete()
    club.seasons.all().delete()


def _season(club_id: str, month: date) -> Season:
    stored = Season.objects.filter(club=club_id, month=month).first()
    return stored or Season(club_id=club_id, month=month, modes=modes_of(club_id, month))


def _store(season: Season, totals: Totals) -> None:
    season.totals = totals.lines()
    season.leaders = leaders_of(season.totals)
    season.save()

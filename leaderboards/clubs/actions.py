"""Updates a club's boards and seasons from its members' attempts.

An ending, a void, a ban or a change of members only leaves a task for `RECOUNT`. The next request that reads
the club does those tasks first, unless the worker already has.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date
from itertools import islice

from clubs.actions.recounts import ask_for_recount
from clubs.models import RECOUNT, TOPIC, Club, Membership, season_of
from daily.models import GAME_KIND, Challenge
from games.engine import MODES
from games.models import Game
from games.play.endings import expire_some
from infra import clock
from infra.locks import lock
from infra.realtime.notify import notify
from leaderboards.clubs.results import boards_of, due_results, modes_of, season_totals, stored_results
from leaderboards.clubs.scoring import DayBoard, Totals, leaders_of
from leaderboards.models import ClubResult, Season

PLAYERS_AT_A_TIME, BOARDS_AT_A_TIME = 50, 12
"""The most in one transaction. On SQLite, every move waits for that transaction."""
CHALLENGES_AT_A_TIME = 120
"""A task covers this many of the latest, and leaves the rest to a new task that no reader waits for."""


def recount_if_asked(club_ids: Collection[str]) -> None:
    """Brings these clubs' tables up to date. Call it before reading them, so nobody waits for the worker."""
    if not club_ids:
        return
    overdue = Game.objects.overdue().filter(kind=GAME_KIND)
    if overdue.exists():
        expire_some(overdue.filter(player__in=Membership.objects.filter(club__in=club_ids).values("player")))
    RECOUNT.catch_up(*club_ids)


def recount_a_slice(club_id: str) -> None:
    """Does a slice of `RECOUNT`, for the oldest task and others that cover the same days."""
    lock(Club.objects.filter(pk=club_id))
    if (first := RECOUNT.tasks(club_id).first()) is None:
        return
    since, until = first.details["since"], first.details["until"]
    asked = RECOUNT.tasks(club_id).filter(details__since=since, details__until=until)[:PLAYERS_AT_A_TIME]
    players = {task.details["player"] for task in asked}
    challenges = Challenge.objects.filter(date__range=(since, until)).order_by("-date", "pk")
    days = dict(challenges.values_list("pk", "date")[:CHALLENGES_AT_A_TIME])
    due, stored = due_results(club_id, days, players), stored_results(club_id, days, players)
    changes: defaultdict[int, dict[int, int | None]] = defaultdict(dict)
    for (challenge_id, player_id), _ in due.items() ^ stored.items():
        changes[challenge_id][player_id] = due.get((challenge_id, player_id))
    _apply(club_id, dict(islice(changes.items(), BOARDS_AT_A_TIME)))
    if len(changes) <= BOARDS_AT_A_TIME:
        RECOUNT.tasks(club_id).filter(pk__in=[task.pk for task in asked]).delete()
        if len(days) == CHALLENGES_AT_A_TIME:
            ask_for_recount(club_id, players, date.fromisoformat(since), min(days.values()))


def _apply(club_id: str, changes: dict[int, dict[int, int | None]]) -> None:
    """Stores results and updates their seasons. `changes` has a key, or None, by challenge and player."""
    boards = boards_of(club_id, changes)
    by_season: defaultdict[date, list[tuple[int, str]]] = defaultdict(list)
    for challenge_id, day, mode in Challenge.objects.filter(pk__in=changes).values_list("pk", "date", "mode"):
        by_season[season_of(day)].append((challenge_id, mode))
    for month, challenges in by_season.items():
        season = season_row(club_id, month)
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
    """Sets the modes that count in the whole current season and later ones. The club must be locked."""
    season = season_row(club.pk, season_of(clock.today()))
    chosen = sorted(set(modes), key=list(MODES).index)
    if chosen != season.modes:
        season.modes = chosen
        add_up(season)


def add_up(season: Season) -> None:
    """Adds up a season again from its stored results. The club must be locked."""
    _store(season, season_totals(season.club_id, season.month, season.modes))
    notify(TOPIC, season.club_id)


def delete_tables(club: Club) -> None:
    club.results.all().delete()
    club.seasons.all().delete()


def season_row(club_id: str, month: date) -> Season:
    stored = Season.objects.filter(club=club_id, month=month).first()
    return stored or Season(club_id=club_id, month=month, modes=modes_of(club_id, month))


def _store(season: Season, totals: Totals) -> None:
    season.totals = totals.lines()
    season.leaders = leaders_of(season.totals)
    season.save()

"""Works out every race's places and every rating again, to check those that are stored."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from math import dist

from games.engine import MODES
from infra import clock
from races.models import RERATING, WELL_KNOWN_RIVALS, Race, Rating, RatingChange
from races.ratings.model import FIRST_SKILL, Skill, work_out_changes
from races.ratings.queries import changes_in
from races.snapshots import read_snapshot

_AT_A_TIME = 200
_ROUNDING = 1e-6


def check_races() -> Iterator[str]:
    for race in Race.objects.exclude(ended_at=None).order_by("pk").iterator(_AT_A_TIME):
        snapshot = read_snapshot(race)
        try:
            ranks = snapshot.ranks(snapshot.figures(clock.now()))
        except (LookupError, TypeError):
            yield f"Race {race.pk}: its recording cannot be read."
            continue
        for seat, rank in zip(snapshot.seats, ranks, strict=True):
            if seat.rank != rank:
                yield f"Race {race.pk}: seat {seat.number} is ranked {seat.rank}, but the games give {rank}."
    # Skip a mode that is waiting to be rated again, because its ratings are known to be out of date.
    for mode in sorted(MODES.keys() - RERATING.subjects()):
        yield from _rating_faults(mode)


def _rating_faults(mode: str) -> Iterator[str]:
    skills: defaultdict[int, Skill] = defaultdict(lambda: FIRST_SKILL)
    races: Counter[int] = Counter()
    met: defaultdict[int, set[int]] = defaultdict(set)
    for race_id, together in groupby(changes_in(mode).iterator(_AT_A_TIME), lambda each: each.seat.race_id):
        changes = list(together)
        stored = _figures(changes)
        work_out_changes(changes, skills)
        field = [change.seat.player_id for change in changes if change.counted]
        races.update(field)
        for player_id in field:
            met[player_id].update(field)
        if dist(stored, _figures(changes)) > _ROUNDING:
            # Report only the first, because every later change builds on it.
            yield f"Race {race_id}: its rating changes are not those that the races so far give."
            return
    stored_ratings = Rating.objects.filter(mode=mode).values_list("player", "mu", "sigma", "races", "rivals")
    ratings = {player_id: figures for player_id, *figures in stored_ratings}
    for player_id in sorted(ratings.keys() | skills.keys()):
        rivals = min(len(met[player_id] - {player_id}), WELL_KNOWN_RIVALS)
        due = (*skills[player_id], races[player_id], rivals)
        if dist(ratings.get(player_id, (*FIRST_SKILL, 0, 0)), due) > _ROUNDING:
            yield f"Player {player_id}: their {mode} rating is not the one that their races give."


def _figures(changes: list[RatingChange]) -> list[float]:
    return [
        x for each in changes for x in (each.mu_before, each.sigma_before, each.mu, each.sigma, each.counted)
    ]

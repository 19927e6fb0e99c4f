"""Rates a voided race again, and every later race of its mode, because each rating builds on the last.

There may be thousands, so the backlog does it in slices. A race that ends meanwhile is rated from the old
figures, and corrected when its turn comes.
"""

from itertools import groupby
from typing import Any

from django.db.models import Min, OuterRef, Subquery

from races.models import MOST_SEATS, RERATING, NamedLock, Race, Rating, RatingChange
from races.ratings.model import FIRST_SKILL, Skill, work_out_changes
from races.ratings.queries import changes_in, rivals_of

SLICE = 150
"""Changes that are worked out in one transaction."""

_FIGURES = ("mu_before", "sigma_before", "mu", "sigma", "counted")
_OWN_CHANGES = RatingChange.objects.filter(rating=OuterRef("pk")).order_by("-pk")


def ask_for_rerating(races: list[Race]) -> None:
    """Asks for the ratings to be corrected, from the first of these races that was rated."""
    changes = RatingChange.objects.filter(seat__race__in=races)
    for mode, first in changes.values_list("rating__mode").annotate(Min("pk")):
        RERATING.ask(mode, start=first)


def rerate_a_slice(mode: str) -> None:
    """Does a slice of `RERATING`, starting from the earliest change that any task names."""
    NamedLock.lock(f"ratings:{mode}")
    if not (starts := dict(RERATING.tasks(mode).values_list("pk", "details__start"))):
        return
    changes = list(changes_in(mode).filter(pk__gte=min(starts.values()))[: SLICE + MOST_SEATS])
    RERATING.tasks(mode).filter(pk__in=starts).delete()
    if len(changes) == SLICE + MOST_SEATS:
        # The slice may hold only part of its last race, so leave that race to the next slice.
        changes = [each for each in changes if each.seat.race_id != changes[-1].seat.race_id]
        RERATING.ask(mode, start=changes[-1].pk + 1)
    if changes:
        _correct(mode, changes)


def _correct(mode: str, changes: list[RatingChange]) -> None:
    earlier = _OWN_CHANGES.filter(pk__lt=changes[0].pk)
    ratings: dict[int, Any] = {
        rating.player_id: rating
        for rating in Rating.objects.filter(pk__in={change.rating_id for change in changes}).annotate(
            mu_then=Subquery(earlier.values("mu")[:1]),
            sigma_then=Subquery(earlier.values("sigma")[:1]),
            latest_change=Subquery(_OWN_CHANGES.values("pk")[:1]),
        )
    }
    skills: dict[int, Skill] = {
        player_id: FIRST_SKILL if each.mu_then is None else (each.mu_then, each.sigma_then)
        for player_id, each in ratings.items()
    }
    recounted: set[int] = set()
    for _, together in groupby(changes, key=lambda change: change.seat.race_id):
        field = list(together)
        counted_before = [change.counted for change in field]
        work_out_changes(field, skills)
        for change, counted in zip(field, counted_before, strict=True):
            rating = ratings[change.seat.player_id]
            if change.pk == rating.latest_change:
                rating.mu, rating.sigma = change.mu, change.sigma
            if change.counted != counted:
                rating.races += change.counted - counted
                recounted.update(each.seat.player_id for each in field)
    # Upserts, since `bulk_update` costs many times as much.
    RatingChange.objects.bulk_create(
        changes, update_conflicts=True, unique_fields=["id"], update_fields=_FIGURES
    )
    for player_id, rivals in rivals_of(recounted, mode).items():
        ratings[player_id].rivals = rivals
    Rating.objects.bulk_create(
        ratings.values(),
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["mu", "sigma", "races", "rivals"],
    )
    Rating.objects.filter(mode=mode, player__in=recounted).update(
        raced_at=Subquery(_OWN_CHANGES.filter(counted=True).values("seat__race__ended_at")[:1])
    )

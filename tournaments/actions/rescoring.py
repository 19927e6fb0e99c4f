"""Keeps the stored standings in step with the results."""

from collections.abc import Iterator

from tournaments.actions.viewers import notify_viewers
from tournaments.models import RESCORING, Entrant, Tournament
from tournaments.results import totals_of

_FIGURES = ("out", "rank", "points", "rank_sum", "by_round")
_NOT_COUNTED = (False, None, 0, 0, list[object]())


def ask_for_rescoring(*tournament_ids: str) -> None:
    """Marks the standings as out of date. The next reader, or else the worker, rescores them."""
    RESCORING.ask(*tournament_ids)
    notify_viewers(*tournament_ids)


def rescore_if_asked(tournament_id: str) -> None:
    """Does the chore `RESCORING`, unless another process did it while this one waited for the lock."""
    tournament = Tournament.objects.lock(tournament_id)
    if RESCORING.tasks(tournament_id).exists():
        rescore(tournament)


def rescore(tournament: Tournament) -> None:
    """Works out a locked tournament's standings again, and stores those that have changed."""
    # Delete the tasks before reading the results, so that a change which commits later keeps its task.
    RESCORING.tasks(tournament.pk).delete()
    # An upsert, since `bulk_update` costs many times as much for a thousand rows.
    Entrant.objects.bulk_create(
        list(out_of_date(tournament)), update_conflicts=True, unique_fields=["id"], update_fields=_FIGURES
    )
    notify_viewers(tournament.pk)


def out_of_date(tournament: Tournament) -> Iterator[Entrant]:
    """Yields the entrants whose stored standing is wrong, with the right figures set but not saved."""
    totals = totals_of(tournament)
    for entrant in Entrant.objects.filter(tournament=tournament):
        total = totals.get(entrant.pk)
        figures = tuple(getattr(total, name) for name in _FIGURES) if total else _NOT_COUNTED
        if figures != tuple(getattr(entrant, name) for name in _FIGURES):
            vars(entrant).update(zip(_FIGURES, figures, strict=True))
            yield entrant

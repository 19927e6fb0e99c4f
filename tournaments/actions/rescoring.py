"""Keeps the stored standings in step with the results."""

from collections.abc import Iterator

from tournaments.actions.viewers import notify_viewers
from tournaments.models import RESCORING, Entrant, Tournament
from tournaments.results import scores_of

_FIGURES = ("out", "rank", "points", "rank_sum", "by_round")
_NOT_COUNTED = (False, None, 0, 0, list[object]())


def ask_for_rescoring(*tournament_ids: str) -> None:
    """For a change that must not wait for work on the whole field. The next reader or the worker does it."""
    RESCORING.ask(*tournament_ids)
    notify_viewers(*tournament_ids)


def rescore_if_asked(tournament_id: str) -> None:
    """Does the chore `RESCORING`, unless somebody else has while this waited for the lock."""
    tournament = Tournament.objects.lock(tournament_id)
    if RESCORING.tasks(tournament_id).exists():
        rescore(tournament)


def rescore(tournament: Tournament) -> None:
    """For a locked tournament."""
    # Before the results are read: a request that commits after this is for a change that may be missed.
    RESCORING.tasks(tournament.pk).delete()
    # An upsert, since `bulk_update` costs many times as much for a thousand rows.
    Entrant.objects.bulk_create(
        list(out_of_date(tournament)), update_conflicts=True, unique_fields=["id"], update_fields=_FIGURES
    )
    notify_viewers(tournament.pk)


def out_of_date(tournament: Tournament) -> Iterator[Entrant]:
    """The entrants whose stored figures are not those that the results give, with the right ones set."""
    scores = scores_of(tournament)
    for entrant in Entrant.objects.filter(tournament=tournament):
        score = scores.get(entrant.pk)
        figures = tuple(getattr(score, name) for name in _FIGURES) if score else _NOT_COUNTED
        if figures != tuple(getattr(entrant, name) for name in _FIGURES):
            vars(entrant).update(zip(_FIGURES, figures, strict=True))
            yield entrant

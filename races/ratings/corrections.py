"""Rates a voided race again, and every later one of its mode, since each built on those before.

That may be thousands of races, so a `Rerating` goes through them a slice to a transaction. Races that end
meanwhile are rated from the old figures, and corrected when the pass reaches them.
"""

from itertools import groupby, islice

from django.db import transaction
from django.db.models import F
from django.db.models.functions import Least

from races.models import MOST_SEATS, Race, Rating, RatingChange, Rerating, Turnstile
from races.ratings.actions import recount_rivals
from races.ratings.model import Skill, fill_in
from races.ratings.queries import changes_in

SLICE = 60
"""Rows written in one transaction, for which everyone's moves wait on SQLite."""


def correct_from(race: Race) -> None:
    """The first slice is done at once, which is all that a recent race needs. The worker does the rest."""
    Turnstile.lock(f"ratings:{race.mode}")
    if first := RatingChange.objects.filter(seat__race=race).order_by("pk").first():
        # One pass that has not begun serves any number of races.
        waiting = Rerating.objects.filter(mode=race.mode, corrected={})
        if not waiting.update(next_change=Least("next_change", first.pk)):
            Rerating.objects.create(mode=race.mode, next_change=first.pk)
        correct_a_slice(race.mode)


def modes_to_correct() -> list[str]:
    return list(Rerating.objects.values_list("mode", flat=True).distinct())


@transaction.atomic
def correct_a_slice(mode: str) -> bool:
    """`False` if there was nothing to do."""
    Turnstile.lock(f"ratings:{mode}")
    rerating = Rerating.objects.filter(mode=mode).order_by("pk").first()
    if rerating is None:
        return False
    skills = {int(player_id): (mu, sigma) for player_id, (mu, sigma) in rerating.corrected.items()}
    changes = list(changes_in(mode).filter(pk__gte=rerating.next_change)[: SLICE + MOST_SEATS])
    at_the_end = len(changes) < SLICE + MOST_SEATS
    if not at_the_end:
        # The last race may be cut short.
        changes = [each for each in changes if each.seat.race_id != changes[-1].seat.race_id]
    if changes:
        _correct(mode, changes, skills)
        rerating.next_change = changes[-1].pk + 1
    for player_id in list(islice(skills, SLICE if at_the_end else 0)):
        mu, sigma = skills.pop(player_id)
        Rating.objects.filter(mode=mode, player=player_id).update(mu=mu, sigma=sigma)
    if skills:
        rerating.corrected = skills
        rerating.save()
    else:
        rerating.delete()
    return True


def _correct(mode: str, changes: list[RatingChange], skills: dict[int, Skill]) -> None:
    before = {change.pk: change.counted for change in changes}
    for change in changes:
        skills.setdefault(change.seat.player_id, (change.mu_before, change.sigma_before))
    for _, together in groupby(changes, key=lambda change: change.seat.race_id):
        fill_in(list(together), skills)
    for change in changes:
        change.save(update_fields=["mu_before", "sigma_before", "mu", "sigma", "counted"])
        if step := change.counted - before[change.pk]:
            Rating.objects.filter(mode=mode, player=change.seat.player_id).update(races=F("races") + step)
    changed = {change.seat.race_id for change in changes if change.counted != before[change.pk]}
    recount_rivals({change.seat.player_id for change in changes if change.seat.race_id in changed}, mode)

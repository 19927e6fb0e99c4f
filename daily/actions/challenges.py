"""Makes each day's challenges, with deals from the pool."""

from contextlib import suppress
from datetime import date, timedelta

from django.db import IntegrityError, transaction

from daily import days
from daily.models import Challenge
from daily.queries import stored_challenge
from games.deals.claiming import claim_fair_deal
from games.deals.pool import FAIR, pool_depths
from games.deals.waiting import NoDealReady, Priority
from games.engine import MODES
from games.models import Deal
from infra import clock

SPARE_DEALS = 2
"""Preparing ahead leaves this many fair deals in the pool, for players who are waiting now."""
ANY_GRADE_WITHIN = timedelta(hours=1)
"""This close to its day, a challenge takes the nearest grade instead of waiting for its own."""


def prepare_challenge(day: date, mode: str, *, insist_on_grade: bool = False) -> Challenge:
    """The challenge, made now if there is none. Raises `NoDealReady`."""
    if challenge := stored_challenge(day, mode):
        return challenge
    try:
        with transaction.atomic():
            return Challenge.objects.create(date=day, mode=mode, deal=_claim(day, mode, insist_on_grade))
    except (IntegrityError, NoDealReady):
        # If another server was quicker, our deal has gone back to the pool unseen.
        if challenge := stored_challenge(day, mode):
            return challenge
        raise


def _claim(day: date, mode: str, insist_on_grade: bool) -> Deal:
    return claim_fair_deal(
        mode,
        days.difficulty_on(day),
        priority=Priority.SCHEDULED,
        requester=f"daily {day}",
        sealed_until=days.closes_at(day) + days.GRACE,
        insist_on_grade=insist_on_grade,
    )


def prepare_ahead() -> bool:
    """Make one of today's and tomorrow's missing challenges; `False` if none can be made."""
    today = clock.today()
    made = set(Challenge.objects.filter(date__gte=today).values_list("date", "mode"))
    missing = [(day, mode) for day in (today, today + days.DAY) for mode in MODES if (day, mode) not in made]
    depths = pool_depths(FAIR) if missing else {}
    for day, mode in missing:
        if depths[mode] > SPARE_DEALS:
            with suppress(NoDealReady):
                prepare_challenge(
                    day, mode, insist_on_grade=clock.now() < days.opens_at(day) - ANY_GRADE_WITHIN
                )
                return True
    return False

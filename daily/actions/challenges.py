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
from infra import clock

SPARE_DEALS = 2
"""Preparing ahead leaves this many fair deals in the pool, for players who are waiting now."""
ANY_GRADE_WITHIN = timedelta(hours=1)
"""This close to its day, a challenge takes the nearest grade instead of waiting for its own."""


def prepare_challenge(day: date, mode: str, *, insist_on_grade: bool = False) -> Challenge:
    """Returns the challenge, and creates it if there is none. Raises `NoDealReady` if no deal is ready."""
    if challenge := stored_challenge(day, mode):
        return challenge
    try:
        with transaction.atomic():
            deal = claim_fair_deal(
                mode,
                days.difficulty_on(day),
                priority=Priority.SCHEDULED,
                requester=f"daily {day}",
                sealed_until=days.closes_at(day) + days.GRACE,
                insist_on_grade=insist_on_grade,
            )
            return Challenge.objects.create(date=day, mode=mode, deal=deal)
    except (IntegrityError, NoDealReady):
        # Another server may have created it first. The rollback has returned our deal to the pool.
        if challenge := stored_challenge(day, mode):
            return challenge
        raise


def prepare_ahead() -> bool:
    """Creates one missing challenge of today or tomorrow. Returns False if it could create none."""
    today = clock.today()
    made = set(Challenge.objects.filter(date__gte=today).values_list("date", "mode"))
    missing = [(day, mode) for day in (today, today + days.DAY) for mode in MODES if (day, mode) not in made]
    depths = pool_depths(FAIR) if missing else {}
    for day, mode in missing:
        if depths[mode] > SPARE_DEALS:
            can_wait = clock.now() < days.opens_at(day) - ANY_GRADE_WITHIN
            with suppress(NoDealReady):
                prepare_challenge(day, mode, insist_on_grade=can_wait)
                return True
    return False

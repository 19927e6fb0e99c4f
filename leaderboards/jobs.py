import time

from infra.jobs import periodic_job
from leaderboards.actions.points import settle_a_slice

BREATHER_SECONDS = 0.1


@periodic_job(every=5)
def settle_points() -> bool:
    found = settle_a_slice()
    if found:
        # SQLite's waiting writers poll for the lock, and would never find it free between slices.
        time.sleep(BREATHER_SECONDS)
    return found

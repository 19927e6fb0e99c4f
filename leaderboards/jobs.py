from infra.jobs import BREATHER_SECONDS, periodic_job
from leaderboards.actions.points import settle_a_slice


@periodic_job(every=5, between=BREATHER_SECONDS)
def settle_points() -> bool:
    return settle_a_slice()

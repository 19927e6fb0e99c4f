from infra.jobs import BREATHER_SECONDS, periodic_job
from leaderboards.actions.points import settle_a_slice
from leaderboards.clubs.actions import count_for_some_club


@periodic_job(every=5, between=BREATHER_SECONDS)
def settle_points() -> bool:
    return settle_a_slice()


@periodic_job(every=2, between=BREATHER_SECONDS)
def count_club_results() -> bool:
    return count_for_some_club()

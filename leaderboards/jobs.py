from infra.jobs import BREATHER_SECONDS, periodic_job
from leaderboards.news import announce_days

periodic_job(every=60, between=BREATHER_SECONDS)(announce_days)

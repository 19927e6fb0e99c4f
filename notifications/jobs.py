from infra.jobs import BREATHER_SECONDS, periodic_job
from notifications.inbox import delete_old_notifications

periodic_job(every=3600, between=BREATHER_SECONDS)(delete_old_notifications)

from infra.jobs import BREATHER_SECONDS, periodic_job
from notifications.delivery.queue import delete_old_deliveries
from notifications.inbox import delete_old_notifications
from notifications.push import queue_pushes

periodic_job(every=3600, between=BREATHER_SECONDS)(delete_old_notifications)
periodic_job(every=3600, between=BREATHER_SECONDS)(delete_old_deliveries)
periodic_job(every=5, between=BREATHER_SECONDS)(queue_pushes)

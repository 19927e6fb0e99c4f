from django.conf import settings

from health.actions import record_success
from infra.jobs import periodic_job

HEARTBEAT_SECONDS = 30


@periodic_job(every=10)
def touch_heartbeat_file() -> bool:
    """Touches the file whose age the worker's health check reads, since a worker has no port to probe."""
    (settings.DATA_DIR / "worker-alive").touch()
    return False


@periodic_job(every=HEARTBEAT_SECONDS)
def record_heartbeat() -> bool:
    """Tells the status page that a worker is running."""
    record_success("worker")
    return False

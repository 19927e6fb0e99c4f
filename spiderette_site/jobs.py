from django.conf import settings

from infra.jobs import periodic_job


@periodic_job(every=10)
def touch_heartbeat_file() -> bool:
    """Touches the file whose age the worker's health check reads, since a worker has no port to probe."""
    (settings.DATA_DIR / "worker-alive").touch()
    return False

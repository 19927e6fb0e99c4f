from django.conf import settings

from infra.jobs import periodic_job


@periodic_job(every=10)
def touch_heartbeat_file() -> bool:
    """A worker has no port to probe, so its health check reads the age of this file."""
    (settings.DATA_DIR / "worker-alive").touch()
    return False

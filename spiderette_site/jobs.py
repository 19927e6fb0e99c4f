from django.conf import settings

from infra.jobs import chore


@chore(every=10)
def show_life() -> bool:
    """A worker has no port to probe, so its health check reads the age of this file."""
    (settings.DATA_DIR / "worker-alive").touch()
    return False

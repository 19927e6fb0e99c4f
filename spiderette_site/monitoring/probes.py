"""The views of /healthz, /readyz and /metrics."""

import os

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.utils.deprecation import MiddlewareMixin
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, REGISTRY, CollectorRegistry, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from accounts.credentials.tokens import bearer_secret
from games.realtime.writer import writer
from infra.database import DatabaseFault
from infra.metrics import METRICS_FOLDER
from infra.shared_counts import shared_counts
from infra.storage import refuses_writes
from spiderette_site.monitoring.backlog import Backlog
from spiderette_site.upgrades import applied_migrations, known_migrations


def alive(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"status": "ok"})


def ready(request: HttpRequest) -> HttpResponse:
    """Answers 503 if the database is unusable. It only reports on Redis, since play goes on without it."""
    database = _database_state()
    status, code = ("ok", 200) if database == "ok" else ("unavailable", 503)
    return JsonResponse({"status": status, "database": database, "redis": _redis_state()}, status=code)


def _database_state() -> str:
    try:
        applied = applied_migrations()
        if applied - known_migrations():
            return "from a newer release"
        if known_migrations() - applied:
            return "not migrated"
        if writer.stuck or refuses_writes():
            return "not storing moves"
    except DatabaseFault:
        return "down"
    return "ok"


def _redis_state() -> str:
    if not settings.REDIS_URL:
        return "unused"
    return "ok" if shared_counts(settings.REDIS_URL).answers() else "down"


def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        return HttpResponse("Set SPIDERETTE_METRICS_TOKEN to turn metrics on.\n", "text/plain", 404)
    if not constant_time_compare(
        bearer_secret(request.headers.get("Authorization", "")) or "", settings.METRICS_TOKEN
    ):
        return HttpResponse(
            "Send the metrics token.\n", "text/plain", 401, headers={"WWW-Authenticate": "Bearer"}
        )
    return HttpResponse(
        generate_latest(_of_the_web_processes()) + generate_latest(Backlog()), CONTENT_TYPE_PLAIN_0_0_4
    )


def _of_the_web_processes() -> CollectorRegistry:
    if METRICS_FOLDER not in os.environ:
        return REGISTRY
    MultiProcessCollector(registry := CollectorRegistry())  # type: ignore[no-untyped-call]
    return registry


class Probes(MiddlewareMixin):
    """Answers probes before the host check and the HTTPS redirect, since they call by IP address."""

    views = {"/healthz": alive, "/readyz": ready, "/metrics": metrics}

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if (view := self.views.get(request.path)) is None:
            return None
        response = view(request)
        response["Cache-Control"] = "no-store"
        return response

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Names this release's scripts, so that a page which is still open from another can reload."""
        response["Static-Version"] = settings.STATIC_VERSION
        return response

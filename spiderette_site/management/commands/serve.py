import errno
import gc
import ipaddress
import logging
import signal
import socket
import sys
from argparse import ArgumentParser
from contextlib import ExitStack, suppress
from typing import Any

import psutil
from channels.routing import get_default_application
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connections

from spiderette_site.monitoring.logs import log_uncaught_errors
from spiderette_site.server.child_worker import child_worker
from spiderette_site.server.daphne import SiteServer
from spiderette_site.server.heartbeat import heartbeat
from spiderette_site.sqlite_health import warn_of_wal_reset_bug

if sys.platform != "win32":
    import resource

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Run the site: migrate, start the web server and the background worker, and print the URL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets in friends on your network.")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free port.")
        parser.add_argument("--no-worker", action="store_true", help="The worker runs as its own service.")
        parser.add_argument("--no-migrate", action="store_true", help="Migration runs as its own step.")

    def handle(self, *, host: str, port: int, no_worker: bool, no_migrate: bool, **options: Any) -> None:
        address = _free_address(host, port)
        if not no_migrate:
            _migrate()
        application = get_default_application()
        _tune_process()
        log_uncaught_errors()
        warn_of_wal_reset_bug()
        with ExitStack() as running:

            def on_listening(bound: int) -> None:
                running.enter_context(heartbeat())
                if not no_worker:
                    running.enter_context(child_worker())
                self._announce(address, bound)

            server = SiteServer(application, address, port, on_listening)
            server.run()
        if server.failure is not None:
            raise _cannot_listen(host, port, server.failure)
        self._say("Stopped.")

    def _announce(self, address: str, port: int) -> None:
        everywhere = ipaddress.ip_address(address).is_unspecified
        host = "127.0.0.1" if everywhere else f"[{address}]" if ":" in address else address
        self._say(f"Spiderette is at http://{host}:{port}/")
        if everywhere and not settings.PUBLIC_URL:
            for ours in _network_addresses():
                self._say(f"Friends on your network can use http://{ours}:{port}/")
        self._say(f"Data is kept in {settings.DATA_DIR}. Press Ctrl-C to stop.")

    def _say(self, line: str) -> None:
        if settings.LOG_FORMAT == "json":
            logger.info(line)
        else:
            self.stdout.write(line)
            self.stdout.flush()


def _free_address(host: str, port: int) -> str:
    """The host as a number. Tried before migrating, in case the port's owner uses this database."""
    if not 0 <= port <= 65535:
        raise CommandError(f"There is no port {port}. Choose one from 1 to 65535.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as probe:
            return str(probe.getsockname()[0])
    except OSError as error:
        raise _cannot_listen(host, port, error) from None


def _cannot_listen(host: str, port: int, error: BaseException) -> CommandError:
    if getattr(error, "errno", None) == errno.EADDRINUSE:
        return CommandError(
            f"Port {port} is already in use. Stop what is using it, or choose another with --port."
        )
    return CommandError(f"Cannot listen on {host}, port {port}: {error}")


def _migrate() -> None:
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        raise CommandError(f"Cannot prepare the database: {error}") from None
    connections.close_all()


def _network_addresses() -> list[str]:
    found = (each for interface in psutil.net_if_addrs().values() for each in interface)
    addresses = (ipaddress.ip_address(each.address) for each in found if each.family == socket.AF_INET)
    return [str(address) for address in addresses if not (address.is_loopback or address.is_link_local)]


def _tune_process() -> None:
    # A shell starts a background job with SIGINT ignored, and Twisted would leave it so.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if sys.platform != "win32":
        # Each socket is an open file, and the usual soft limit is 1,024.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 65536)), hard))
    # Database threads give up the GIL at every call and would wait 5 ms to get it back.
    sys.setswitchinterval(0.001)
    # What is loaded by now stays, so the collector need not walk it again.
    gc.collect()
    gc.freeze()
    # A batch of moves or standings outlives the default 700 allocations, and would be walked in vain.
    # Closed sockets are cycles that only a full collection frees, so those must still come often.
    gc.set_threshold(20_000, 2, 2)

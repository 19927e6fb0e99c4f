from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command


class Command(BaseCommand):
    """Replaces Django's `runserver`, which would serve the pages but neither sockets nor deals."""

    help = "Run the site as `serve` does, with the address given as PORT or HOST:PORT."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("address", nargs="?", default="8000", help="PORT or HOST:PORT.")
        parser.add_argument("--noreload", action="store_true", help="Accepted; the server never reloads.")

    def handle(self, *, address: str, **options: Any) -> None:
        host, _, port = address.rpartition(":")
        if not port.isdecimal():
            raise CommandError(f"{address!r} is neither PORT nor HOST:PORT.")
        call_command("serve", host=host.strip("[]") or "127.0.0.1", port=int(port))

from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command


class Command(BaseCommand):
    """Django's own would serve the pages, but no sockets and no deals."""

    help = "The same as serve, with the address written as Django's users know it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("address", nargs="?", default="8000", help="PORT or HOST:PORT.")
        parser.add_argument("--noreload", action="store_true", help="Accepted; the server never reloads.")

    def handle(self, *, address: str, **options: Any) -> None:
        host, _, port = address.rpartition(":")
        if not port.isdecimal():
            raise CommandError(f"{address!r} is neither PORT nor HOST:PORT.")
        call_command("serve", host=host.strip("[]") or "127.0.0.1", port=int(port))

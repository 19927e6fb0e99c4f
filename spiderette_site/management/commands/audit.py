from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.models import Deal, Game
from leaderboards.audit import rebuild_boards
from leaderboards.clubs.audit import rebuild_club_boards
from spiderette_site.audit import faults


class Command(BaseCommand):
    help = "Replay every stored game, and check its result, its deal and the boards."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--mend-boards", action="store_true", help="First rebuild any faulty board.")

    def handle(self, *, mend_boards: bool, **options: Any) -> None:
        found = 0
        for fault in [*rebuild_boards(), *rebuild_club_boards()] if mend_boards else ():
            self.stdout.write(f"Mended: {fault}")
        checked = f"Games: {Game.objects.count():,}. Deals: {Deal.objects.count():,}."
        for fault in faults():
            self.stdout.write(fault)
            found += 1
        if found:
            raise CommandError(f"{checked} Faults: {found:,}.")
        self.stdout.write(f"{checked} No faults.")

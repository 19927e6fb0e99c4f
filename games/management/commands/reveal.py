import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.models import Deal


class Command(BaseCommand):
    help = "Print a game's whole deal and its winning line, sealed or not."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game_id")

    def handle(self, *, game_id: str, **options: Any) -> None:
        deal = Deal.objects.filter(games=game_id.strip()).first()
        if deal is None:
            raise CommandError(
                f"There is no game {game_id!r}. Its id is the last part of its page's address."
            )
        self.stdout.write(json.dumps({"position": deal.position, "line": deal.line}))

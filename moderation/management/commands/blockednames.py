from typing import Any

from django.core.management import BaseCommand

from moderation.queries.words import blocked_names_in_use


class Command(BaseCommand):
    help = "List the names in use that hold a blocked word. It changes nothing."

    def handle(self, **options: Any) -> None:
        for row in blocked_names_in_use():
            self.stdout.write("\t".join(row))

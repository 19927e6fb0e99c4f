from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from accounts.entry.access import is_site_closed
from accounts.entry.codes import entry_link
from accounts.entry.invitations import USUAL_DAYS, create_invitation
from infra.problems import Problem


class Command(BaseCommand):
    help = "Print a link that lets people into a closed site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--uses", type=int, default=1, help="How many people it lets in. Default: 1.")
        parser.add_argument(
            "--days", type=int, default=USUAL_DAYS, help=f"How long it lasts. Default: {USUAL_DAYS}."
        )
        parser.add_argument("--note", default="", help="Whom it is for, as the admin will list it.")

    def handle(self, *, uses: int, days: int, note: str, **options: Any) -> None:
        try:
            invitation = create_invitation(uses=uses, days=days, note=note)
        except Problem as problem:
            raise CommandError(problem.message) from None
        self.stdout.write(entry_link(invitation.code))
        if not settings.PUBLIC_URL:
            self.stderr.write("SPIDERETTE_URL is not set, so put the site's address in front of that path.")
        if not is_site_closed():
            self.stderr.write(
                "The site is open to all, unless it is served with SPIDERETTE_ACCESS=invitation."
            )

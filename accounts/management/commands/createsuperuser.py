from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.core.management import call_command
from django.db import connections

from accounts.actions import available_handle
from accounts.entry.setup_links import revoke_setup_links
from infra.problems import Problem


class Command(createsuperuser.Command):
    help = "Create an operator, who may enter /admin/. The name follows the rules for players' names."

    def handle(self, *args: Any, **options: Any) -> None:
        # On a new site this is the first command. One that exists may be running, and is left to `serve`.
        if not connections[options["database"]].introspection.table_names():
            call_command("migrate", database=options["database"], interactive=False, verbosity=0)
        if not options["interactive"]:
            options["email"] = options["email"] or ""
        super().handle(*args, **options)
        revoke_setup_links()

    def _validate_username(self, username: str, verbose_field_name: str, database: str) -> str | None:
        try:
            available_handle(username, staff=True)
        except Problem as problem:
            return problem.message
        return None

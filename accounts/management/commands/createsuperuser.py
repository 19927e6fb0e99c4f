from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from accounts.actions import free_name
from infra.problems import Problem


class Command(createsuperuser.Command):
    help = "Create an operator, who may enter /admin/. The name follows the rules for players' names."

    def handle(self, *args: Any, **options: Any) -> None:
        if not options["interactive"]:
            options["email"] = options["email"] or ""
        super().handle(*args, **options)

    def _validate_username(self, username: str, verbose_field_name: str, database: str) -> str | None:
        try:
            free_name(username, staff=True)
        except Problem as problem:
            return problem.message
        return None

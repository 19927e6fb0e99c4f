"""The `spiderette` command, which is also `manage.py`."""

import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    settings = os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spiderette_site.settings")
    try:
        # Left to itself, Django answers a bad setting with "Unknown command".
        import_module(settings)
    except ImproperlyConfigured as error:
        sys.exit(f"spiderette: {error}")
    execute_from_command_line(["spiderette", *sys.argv[1:]])

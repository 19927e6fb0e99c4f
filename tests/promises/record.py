"""`python -m tests.promises.record` writes what this version promises to `releases/VERSION/`.

Run it once for a release, and never edit an earlier release's folder.
"""

import json
import os
import tempfile
from importlib import import_module
from pathlib import Path

import django
from django.core.management import call_command

from spiderette_site import __version__

RELEASES = Path(__file__).parent / "releases"
SECRET_KEY = "a key for the recorded sample sites, which are never served"


def record(folder):
    interface, sample = (import_module(f"tests.promises.{name}") for name in ("interface", "sample_site"))
    folder.mkdir(parents=True)
    call_command("demo", days=2, mode=["spiderette-1"])
    files = {
        "openapi.json": interface.openapi(),
        "sockets.json": interface.socket_messages(),
        "names.json": interface.names(),
        "visitor.json": sample.add_people(),
    }
    for name, content in files.items():
        (folder / name).write_text(json.dumps(content, indent=1, ensure_ascii=False) + "\n")
    call_command("backup", str(folder / "site.jsonl.gz"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="spiderette_site.settings",
            SPIDERETTE_DATA_DIR=data,
            SPIDERETTE_SECRET_KEY=SECRET_KEY,
            DATABASE_URL="",
            REDIS_URL="",
        )
        django.setup()
        record(RELEASES / __version__)

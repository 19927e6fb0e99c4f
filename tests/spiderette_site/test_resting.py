import subprocess
import sys

from tests.processes import ROOT, environment

LOAD = """
import sys, django
from django.utils.module_loading import autodiscover_modules
django.setup()
{}
print(*sys.modules)
"""


def loaded_by(code, new_site):
    env = environment(**new_site) | {"DJANGO_SETTINGS_MODULE": "spiderette_site.settings"}
    done = subprocess.run(
        [sys.executable, "-c", LOAD.format(code)],
        env=env,
        cwd=ROOT,
        capture_output=True,
        text=True,
        check=True,
    )
    return set(done.stdout.split())


def test_a_worker_on_sqlite_loads_no_large_library_that_it_does_not_need(new_site):
    code = "import spiderette_site.management.commands.worker; autodiscover_modules('jobs')"
    loaded = loaded_by(code, new_site)
    assert "leaderboards.jobs" in loaded
    assert loaded & {"numba", "psycopg", "rest_framework.serializers", "requests", "aiohttp"} == set()


def test_the_pages_load_rarely_used_libraries_only_when_they_are_used(new_site):
    loaded = loaded_by("import spiderette_site.urls", new_site)
    assert "frontend.views.tournaments" in loaded
    assert loaded & {"numba", "icalendar", "xlsxwriter", "aiohttp"} == set()

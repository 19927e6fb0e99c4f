"""Runs the checks of the status page.

To add a check, write a function that returns a `Finding`, or None where it does not apply, and name it in
`STATUS_CHECKS` in the settings. It runs in a request, so it must be quick and call no other server.
"""

import logging
from datetime import datetime
from typing import NamedTuple

from django.conf import settings
from django.utils.module_loading import import_string
from django.utils.timesince import timesince

from health.models import Activity
from infra import clock

logger = logging.getLogger(__name__)


class Finding(NamedTuple):
    title: str
    state: str
    """How things stand, in a sentence or two."""
    remedy: str = ""
    """What the operator should do. A finding has one only if something is wrong."""
    url: str = ""
    """The page on which to do it."""


def findings() -> list[Finding]:
    return [finding for path in settings.STATUS_CHECKS if (finding := _run(path))]


def _run(path: str) -> Finding | None:
    try:
        finding: Finding | None = import_string(path)()
    except Exception:
        # The rest of the admin is reached through this page, so one broken check must not take it down.
        logger.exception("The status check %s failed.", path)
        title = path.rpartition(".")[2].replace("_", " ").capitalize()
        return Finding(title, "This could not be checked.", "Read the site's log for the cause.")
    return finding


def activity(name: str) -> Activity:
    """Returns how this work last went. If it was never tried, the fields are empty."""
    return Activity.objects.filter(name=name).first() or Activity(name=name)


def ago(moment: datetime) -> str:
    now = clock.now()
    return "just now" if (now - moment).total_seconds() < 60 else f"{timesince(moment, now, depth=1)} ago"

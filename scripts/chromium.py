"""Finds the Chromium that tests, benchmarks and scripts drive."""

import shutil

_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
"""The first has no window to draw, which makes it much the cheapest."""


def find_chromium() -> str | None:
    return next(filter(None, map(shutil.which, _NAMES)), None)

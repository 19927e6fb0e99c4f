"""Django system checks for setups that would otherwise fail only once someone plays."""

import sqlite3
from typing import Any

from django.conf import settings
from django.core import checks
from django.db import connection


def sqlite_is_recent(**options: Any) -> list[checks.CheckMessage]:
    if connection.vendor != "sqlite" or sqlite3.sqlite_version_info >= (3, 35):
        return []
    message = f"SQLite 3.35 or newer is needed, and this is {sqlite3.sqlite_version}."
    hint = "Use a newer build of Python, or set DATABASE_URL to a PostgreSQL database."
    return [checks.Error(message, hint, id="spiderette.E001")]


def https_has_a_proxy(**options: Any) -> list[checks.CheckMessage]:
    if not settings.SECURE_SSL_REDIRECT or settings.PROXY_COUNT:
        return []
    message = "SPIDERETTE_URL is https, but no proxy is trusted, so every page would redirect to itself."
    hint = "Set SPIDERETTE_PROXY_COUNT to the number of proxies in front of the site, usually 1."
    return [checks.Error(message, hint, id="spiderette.E002")]

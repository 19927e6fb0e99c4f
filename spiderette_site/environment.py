"""Reads the operator's environment. A bad value stops the start with a message that names it."""

import os
import secrets
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

SECRET_KEY_FILE = "secret-key"


def text(name: str, default: str = "") -> str:
    """Empty counts as unset, because that is how Compose passes on a missing variable."""
    return os.environ.get(name, "").strip() or default


def choice(name: str, *options: str) -> str:
    """One of the options; the first is the default."""
    value = text(name, options[0]).lower()
    if value not in options:
        raise ImproperlyConfigured(f"{name} must be {' or '.join(options)}, not {value!r}.")
    return value


def count(name: str, default: int, *, least: int = 0) -> int:
    value = text(name, str(default))
    if not value.isdecimal() or int(value) < least:
        raise ImproperlyConfigured(f"{name} must be a whole number from {least} up, not {value!r}.")
    return int(value)


def url(name: str, *schemes: str) -> SplitResult | None:
    if not text(name):
        return None
    try:
        parts = urlsplit(text(name))
        _ = parts.port
    except ValueError:
        # The value stays out of the message: it may hold a password.
        raise ImproperlyConfigured(
            f"{name} has a host or port that cannot be read. In a password, write / as %2F and # as %23."
        ) from None
    if parts.scheme not in schemes:
        raise ImproperlyConfigured(f"{name} must be a URL that starts with {':// or '.join(schemes)}://.")
    return parts


def public_url() -> SplitResult | None:
    """Spelled as browsers spell it in their Origin header."""
    parts = url("SPIDERETTE_URL", "https", "http")
    if parts is None:
        return None
    if not parts.hostname or parts.username or parts.path.strip("/") or parts.query:
        raise ImproperlyConfigured("SPIDERETTE_URL must be a host with no path, like https://cards.example.")
    usual_port = ":443" if parts.scheme == "https" else ":80"
    return parts._replace(netloc=parts.netloc.lower().removesuffix(usual_port))


def time_zone() -> str:
    name = text("SPIDERETTE_TIME_ZONE", "UTC")
    try:
        return ZoneInfo(name).key
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ImproperlyConfigured(
            f"SPIDERETTE_TIME_ZONE must be a name like Europe/Oslo, not {name!r}."
        ) from None


def data_dir() -> Path:
    path = Path(text("SPIDERETTE_DATA_DIR") or platformdirs.user_data_dir("spiderette", appauthor=False))
    path = path.expanduser().resolve()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot make the data directory {path} ({error.strerror}). Set SPIDERETTE_DATA_DIR."
        ) from None
    return path


def secret_key(directory: Path) -> str:
    if given := text("SPIDERETTE_SECRET_KEY"):
        return given
    path = directory / SECRET_KEY_FILE
    try:
        if not path.exists():
            write_once(path, secrets.token_urlsafe(50))
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot keep the secret key in {path} ({error.strerror}). Set SPIDERETTE_DATA_DIR."
        ) from None


def write_once(path: Path, content: str) -> None:
    """Of processes that start together, one writes the file, and none sees it half written."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(content)
        draft.flush()
        os.fsync(draft.fileno())
        try:
            os.link(draft.name, path)
        except FileExistsError:
            return


def mail(public_url: str) -> dict[str, Any]:
    """Django's `EMAIL_` settings, or none."""
    if not url("EMAIL_URL", "smtp+tls", "smtp+ssl", "smtp", "consolemail", "filemail"):
        return {}
    if not public_url:
        raise ImproperlyConfigured("EMAIL_URL needs SPIDERETTE_URL, the address that links in mail lead to.")
    return {name: value for name, value in environ.Env.email_url_config(text("EMAIL_URL")).items() if value}


def database(directory: Path) -> dict[str, Any]:
    config: dict[str, Any] = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": directory / "spiderette.sqlite3",
    }
    if url("DATABASE_URL", "postgres", "postgresql", "sqlite"):
        config = environ.Env.db_url_config(text("DATABASE_URL"))
    if config["ENGINE"].endswith("sqlite3"):
        options = {
            # Deferred transactions fail as "locked" instead of waiting their turn.
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        }
        return config | {"OPTIONS": options, "CONN_MAX_AGE": None}
    if not config["NAME"]:
        raise ImproperlyConfigured("DATABASE_URL must end in the name of a database, like /spiderette.")
    pool = {"min_size": 2, "max_size": count("SPIDERETTE_DATABASE_CONNECTIONS", 16, least=4), "timeout": 5}
    options = {"pool": pool, "connect_timeout": 5, **config.get("OPTIONS", {})}
    return config | {"OPTIONS": options, "CONN_HEALTH_CHECKS": True}

"""The operator's environment variables. A wrong one stops start-up, with the cause."""

import os
import secrets
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def data_dir() -> Path:
    path = Path(text("EMPEROR_DATA_DIR") or platformdirs.user_data_dir("emperor", appauthor=False))
    path = path.expanduser().absolute()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot make the data folder {path} ({error.strerror}). Set EMPEROR_DATA_DIR."
        ) from error
    return path


def secret_key(folder: Path) -> str:
    if key := text("SECRET_KEY"):
        return key
    path = folder / "secret-key"
    try:
        with FileLock(folder / "secret-key.lock"):
            if not path.exists() or not path.read_bytes().strip():
                path.touch(mode=0o600)
                path.write_text(secrets.token_urlsafe(50))
            return path.read_text(encoding="utf-8-sig").strip()
    except (OSError, UnicodeDecodeError) as error:
        raise ImproperlyConfigured(f"Cannot keep the secret key in {path}: {error}") from error


def public_url() -> str:
    """EMPEROR_URL as a browser would write it in an Origin header, or "" if it is not set."""
    if not (value := text("EMPEROR_URL")):
        return ""
    wrong = ImproperlyConfigured(
        f"EMPEROR_URL is {value!r}. It must be like https://cards.example.org, with no path."
    )
    try:
        url = urlsplit(value.lower().rstrip("/"))
        usual_port = {"http": 80, "https": 443}[url.scheme]
        host = url.netloc.removesuffix(f":{usual_port}") if url.port else url.netloc
    except (KeyError, ValueError) as error:
        raise wrong from error
    if not url.hostname or url.path or url.query or url.fragment or url.username:
        raise wrong
    return f"{url.scheme}://{host}"


def database(folder: Path) -> dict[str, Any]:
    if not (url := text("DATABASE_URL")):
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / "emperor.sqlite3",
            "OPTIONS": {
                # A deferred transaction that turns to writing fails at once if another is writing.
                "transaction_mode": "IMMEDIATE",
                "timeout": 10,
                # FULL syncs every commit, so an acknowledged move outlives a power cut.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    # The value is left out of the message, as it may hold a password.
    wrong = ImproperlyConfigured("DATABASE_URL must be like postgres://user:password@host/name.")
    try:
        config = dict(dj_database_url.parse(url))
    except ValueError:
        raise wrong from None
    if config["ENGINE"] != "django.db.backends.postgresql":
        raise wrong
    options: Any = config.get("OPTIONS", {})
    return {**config, "OPTIONS": {"pool": {"min_size": 2, "max_size": 16, "timeout": 5}, **options}}


def redis_url() -> str:
    url = text("REDIS_URL")
    if url and not url.startswith(("redis://", "rediss://", "unix://")):
        raise ImproperlyConfigured("REDIS_URL must be like redis://host:6379/0.")
    return url

"""The operator's environment variables. A wrong one stops start-up, with the cause."""

import hmac
import os
import secrets
import unicodedata
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import dj_database_url
import idna
import platformdirs
from django.core.exceptions import ImproperlyConfigured, ValidationError
from django.core.validators import validate_email
from filelock import FileLock
from redis.asyncio.connection import parse_url

from .common import checkpoints

_LONGEST_SITE_NAME = 60
_DJANGO_OPTIONS = {
    "assume_role",
    "isolation_level",
    "pool",
    "prepare_threshold",
    "server_side_binding",
}


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def choice(name: str, *words: str) -> str:
    """One of `words`, and by default the first."""
    if (word := text(name).lower() or words[0]) not in words:
        raise ImproperlyConfigured(f"{name} is {text(name)!r}. It must be {' or '.join(words)}.")
    return word


def count(name: str, *, default: int, most: int) -> int:
    value = text(name) or str(default)
    if not (value.isdecimal() and len(value) < 10 and int(value) <= most):
        raise ImproperlyConfigured(f"{name} is {value!r}. It must be a number from 0 to {most}.")
    return int(value)


def networks(name: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(word, strict=False) for word in text(name).replace(",", " ").split()]
    except ValueError as error:
        raise ImproperlyConfigured(f"{name} must be like 10.0.0.7, 10.1.0.0/16: {error}.") from None


def site_name() -> str:
    """One line, as it goes into the subjects of mail."""
    name = " ".join(text("EMPEROR_SITE_NAME").split()) or "Emperor"
    unwritable = any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name)
    if unwritable or len(name) > _LONGEST_SITE_NAME:
        raise ImproperlyConfigured(
            f"EMPEROR_SITE_NAME is {name!r}. "
            f"It must be text of up to {_LONGEST_SITE_NAME} characters."
        )
    return name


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


def keep_private(folder: Path) -> None:
    """The folder may be one that others can read. SQLite gives new files the database's mode."""
    for file in [folder / "secret-key", *folder.glob("emperor.sqlite3*")]:
        with suppress(OSError):  # it is not there, is another user's, or its disk has no modes
            file.chmod(0o600)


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
    return origin(value, "EMPEROR_URL") if (value := text("EMPEROR_URL")) else ""


def origin(value: str, what: str) -> str:
    """An address as a browser would write it in an Origin header."""
    wrong = ImproperlyConfigured(
        f"{what} is {value!r}. It must be like https://cards.example.org, with no path."
    )
    try:
        url = urlsplit(value.strip().lower().rstrip("/"))
        usual_port = {"http": 80, "https": 443}[url.scheme]
        host = url.netloc.removesuffix(f":{usual_port}") if url.port else url.netloc
    except (KeyError, ValueError) as error:
        raise wrong from error
    if not url.hostname or url.path or url.query or url.fragment or url.username:
        raise wrong
    name, colon, port = host.partition(":")
    try:
        name = name if name.isascii() else idna.encode(name, uts46=True).decode()
    except idna.IDNAError as error:
        raise wrong from error
    return f"{url.scheme}://{name}{colon}{port}"


def database(folder: Path) -> dict[str, Any]:
    if not (url := text("DATABASE_URL")):
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / "emperor.sqlite3",
            "OPTIONS": {
                # A deferred transaction that turns to writing fails at once if another is writing.
                "transaction_mode": "IMMEDIATE",
                "timeout": 10,
                # FULL syncs every commit, so an acknowledged move outlives a power cut. On
                # macOS, a sync reaches the disk itself only with fullfsync.
                "init_command": (
                    "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; "
                    + checkpoints.PRAGMAS
                ),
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
    _check_postgresql_options(options)
    # A short reconnect_timeout stops the pool from backing off for minutes during an outage.
    # With its four other connections, two workers and a backup fit PgBouncer's default of 20.
    pool = {"min_size": 1, "max_size": 5, "timeout": 3, "reconnect_timeout": 1}
    defaults = {"pool": pool, "connect_timeout": 3}
    return {**config, "CONN_HEALTH_CHECKS": True, "OPTIONS": defaults | options}


def _check_postgresql_options(options: dict[str, Any]) -> None:
    """The pool would report an unknown one only as a time-out."""
    try:
        from psycopg.pq import Conninfo
    except ImportError:
        raise ImproperlyConfigured(
            "DATABASE_URL needs PostgreSQL's library, libpq, which has no wheel for this machine. "
            "Install it, or leave DATABASE_URL out to use SQLite."
        ) from None
    known = {option.keyword.decode() for option in Conninfo.get_defaults()} | _DJANGO_OPTIONS
    if unknown := sorted(options.keys() - known):
        raise ImproperlyConfigured(
            f"DATABASE_URL has an option that PostgreSQL does not know: {unknown[0]}. Take it out."
        )


def redis_url() -> str:
    if url := text("REDIS_URL"):
        try:
            parse_url(url)
        except ValueError:
            raise ImproperlyConfigured("REDIS_URL must be like redis://host:6379/0.") from None
    return url


def channel_prefix(redis_url: str, secret_key: str) -> str:
    """Pub/sub ignores Redis's database numbers. A site's workers share that number and the key."""
    number = parse_url(redis_url).get("db", 0)
    return f"emperor-{number}-{hmac.digest(secret_key.encode(), b'channels', 'sha256').hex()[:8]}"


def mail(public_url: str) -> dict[str, Any]:
    """Django's mail settings, or none."""
    if not (value := text("EMPEROR_MAIL_URL")):
        return {}
    # The value is left out of the message, as it may hold a password.
    wrong = ImproperlyConfigured(
        "EMPEROR_MAIL_URL must be like smtp+tls://user:password@host?from=cards@example.org. "
        "It may also begin with smtps://, or without a user with smtp://."
    )
    try:
        url = urlsplit(value)
        usual_port = {"smtp": 25, "smtp+tls": 587, "smtps": 465}[url.scheme]
        port = url.port or usual_port
        option, _, sender = unquote(url.query).partition("=")
        validate_email(sender)
    except (KeyError, ValueError, ValidationError):
        raise wrong from None
    user, password = unquote(url.username or ""), unquote(url.password or "")
    if not url.hostname or url.path.strip("/") or url.fragment or option != "from":
        raise wrong
    if bool(user) != bool(password) or (password and url.scheme == "smtp"):
        raise wrong
    if not public_url:
        raise ImproperlyConfigured("EMPEROR_MAIL_URL needs EMPEROR_URL, for the links in mail.")
    return {
        "EMAIL_HOST": url.hostname,
        "EMAIL_PORT": port,
        "EMAIL_HOST_USER": user,
        "EMAIL_HOST_PASSWORD": password,
        "EMAIL_USE_TLS": url.scheme == "smtp+tls",
        "EMAIL_USE_SSL": url.scheme == "smtps",
        "DEFAULT_FROM_EMAIL": sender,
    }

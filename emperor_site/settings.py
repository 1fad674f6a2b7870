"""Django's settings. The defaults need no configuration; docs/running.md lists the variables."""

from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
from csp.constants import NONE, SELF

from . import environment

# Lets annotations subscript Django's classes, as in ModelAdmin[Race].
django_stubs_ext.monkeypatch()

DATA_DIR = environment.data_dir()
SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = False
SITE_NAME = environment.site_name()

# Addresses

PUBLIC_URL = environment.public_url()
NETWORK_URL = ""  # where friends on the same network reach us; `emperor serve` finds it
OTHER_NETWORK_URLS: list[str] = []  # on this machine's other networks
LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS = [*LOOPBACK_HOSTS]
if PUBLIC_URL:
    _host = urlsplit(PUBLIC_URL).hostname or ""
    ALLOWED_HOSTS.append(f"[{_host}]" if ":" in _host else _host)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
TRUSTED_PROXIES = environment.networks("EMPEROR_TRUSTED_PROXIES")

# Limits and security. common/limits.py has the rates.

THROTTLE = environment.choice("EMPEROR_THROTTLE", "on", "off") == "on"
EXEMPT_NETWORKS = environment.networks("EMPEROR_EXEMPT_NETWORKS")
PRIVATE = environment.choice("EMPEROR_PRIVATE", "off", "on") == "on"
SIGNUP = environment.choice("EMPEROR_SIGNUP", "open", "guests", "closed")
METRICS = environment.choice("EMPEROR_METRICS", "off", "on") == "on"

_https = PUBLIC_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _https
SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc or None  # not the host that a request names
SECURE_HSTS_SECONDS = 180 * 24 * 3600 if _https else 0
# Browsers ignore this header over plain HTTP, and complain of it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _https else None
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        **dict.fromkeys(["default-src", "base-uri", "frame-ancestors"], (NONE,)),
        **dict.fromkeys(["script-src", "style-src", "connect-src", "form-action"], (SELF,)),
        **dict.fromkeys(["font-src", "manifest-src", "worker-src"], (SELF,)),
        "img-src": (SELF, "data:"),
    }
}
SILENCED_SYSTEM_CHECKS = [
    "security.W005",  # HSTS for subdomains, and
    "security.W021",  # its preloading, would bind hosts that are not ours
    "axes.W002",  # accounts.lockout answers in place of its middleware
]

# Storage

environment.keep_private(DATA_DIR)
DATABASES = {"default": environment.database(DATA_DIR)}
BACKUPS = environment.count("EMPEROR_BACKUPS", default=7, most=10_000)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = environment.redis_url()
CHANNEL_LAYERS: dict[str, Any] = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
CACHES: dict[str, Any] = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 1000},
    }
}
if REDIS_URL:
    _prefix = environment.channel_prefix(REDIS_URL, SECRET_KEY)
    # RedisChannelLayer drops idle connections and goes deaf when Redis restarts. Pub/sub does not.
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL], "prefix": _prefix},
    }
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.redis.RedisCache",
            "LOCATION": [REDIS_URL],  # Django would split a string at a comma in its password
            "OPTIONS": {"socket_timeout": 1, "socket_connect_timeout": 1},
        }
    }

# The application

POOL = environment.count("EMPEROR_POOL", default=9, most=10_000)

INSTALLED_APPS = [
    "emperor_site",
    "accounts",
    "games",
    "games.features.announcements",
    "games.features.daily",
    "games.features.events",
    "games.features.invitations",
    "games.features.ladder",
    "games.features.learning",
    "games.features.maintenance",
    "games.features.fair_play",
    "games.features.moderation",
    "games.features.players",
    "games.features.quick",
    "games.features.ratings",
    "games.features.reviews",
    "games.features.sharing",
    "games.features.user_data",
    "emperor_site.admin_site.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.flatpages",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.sites",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "emperor_site.flat_pages",  # after flatpages and sites, whose admin and first row it changes
    "axes",
    "csp",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "emperor_site.middleware.NoCacheByDefaultMiddleware",
    "emperor_site.probes.probes",
    "emperor_site.middleware.PublicReadsMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "emperor_site.languages.LanguageMiddleware",
    "emperor_site.middleware.WrongProxyMiddleware",
    "emperor_site.middleware.RefusalMiddleware",
    "emperor_site.idempotency.idempotent",
    "accounts.clients.BrowserCookieMiddleware",
    "accounts.sessions.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.private_site.PrivateSiteMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
SITE_ID = 1  # for flat pages. Links are made from EMPEROR_URL or the request, never from its row
ROOT_URLCONF = "emperor_site.urls"
ASGI_APPLICATION = "emperor_site.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "emperor_site.templatetags.languages",
                "emperor_site.templatetags.site_name",
            ],
            "context_processors": [
                "django.template.context_processors.debug",
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.joining.signup_options",
                "accounts.private_site.context",
            ],
        },
    }
]
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "emperor_site.static_files.Storage"},
}

LANGUAGE_CODE = "en"
LANGUAGES = [
    ("en", "English"),
    ("de", "German"),
    ("es", "Spanish"),
    ("fr", "French"),
    ("ja", "Japanese"),
    ("ar", "Arabic"),
]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_HTTPONLY, LANGUAGE_COOKIE_SAMESITE, LANGUAGE_COOKIE_SECURE = True, "Lax", _https
FORMAT_MODULE_PATH = "emperor_site.formats"
LOCALE_PATHS = [Path(__file__).parent / "locale"]
TIME_ZONE = "UTC"

# Accounts

AUTH_USER_MODEL = "accounts.User"
# `accounts` cannot import `games`, so it finds these functions here.
CLAIM_GUESTS_GAMES = "games.features.user_data.actions.claim_races"
DELETE_ACCOUNT = "games.features.user_data.actions.delete_account"
ADMIT_GUEST_TO_EVENT = "games.features.events.door.admit_guest"
EVENT_OF_NEWCOMER = "games.features.events.door.event_of_newcomer"
PASSWORD_HASHERS = ["accounts.hashers.Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
AUTHENTICATION_BACKENDS = ["accounts.lockout.Backend"]
AXES_ENABLED = THROTTLE
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "accounts.lockout.counted_name"
AXES_CLIENT_IP_CALLABLE = "accounts.lockout.counted_address"
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
# It stores the other fields of a failed sign-in, and `next` may be a private link.
AXES_SENSITIVE_PARAMETERS = ["username", "ip_address", "next", "csrfmiddlewaretoken"]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_ENGINE = "accounts.sessions"
# The cookie is a guest's only way back to their games. It is renewed once a day, so it lasts a year
# from any visit. cookie_names.py adds the site's id to its name.
SESSION_COOKIE_AGE = (365 + 1) * 24 * 3600
PASSWORD_RESET_TIMEOUT = 24 * 3600

_mail = environment.mail(PUBLIC_URL)
SENDS_MAIL = bool(_mail)
EMAIL_TIMEOUT = 10
vars().update(_mail)

ANNOUNCE_URLS = environment.text("EMPEROR_ANNOUNCE").split()  # secrets, which `serve` checks
ANNOUNCE_LANGUAGE = environment.choice("EMPEROR_ANNOUNCE_LANGUAGE", *dict(LANGUAGES))

# The API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.authentication.TokenAuthentication",
        "accounts.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_THROTTLE_CLASSES": ["emperor_site.common.api.Writes"],
    "DEFAULT_PARSER_CLASSES": ["emperor_site.common.json_data.JSONObjectParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "emperor_site.common.json_data.AlwaysJSON",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "emperor_site.common.api.exception_handler",
    "UNICODE_JSON": False,  # escapes, so that even a lone surrogate can be named in a refusal
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Emperor",
    "DESCRIPTION": "Race solitaire on one seeded deal. Live play is at `/ws/v1/races/{code}/`.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": [],
    # Deep links are links inside buttons, which trip screen readers. The highlights are faint.
    "SWAGGER_UI_SETTINGS": {"deepLinking": False, "syntaxHighlight": False},
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}

WORKER_NUMBER = environment.text("EMPEROR_WORKER_NUMBER")  # `serve --workers` sets it, for each
_worker = WORKER_NUMBER and f"[worker {WORKER_NUMBER}] "
_log_level = environment.choice("EMPEROR_LOG_LEVEL", "info", "warning", "error").upper()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "emperor_site.logs.WithoutSecrets",
            "format": f"%(asctime)s %(levelname)s {_worker}%(name)s: %(message)s",
        }
    },
    "filters": {
        "one_line": {"()": "emperor_site.logs.OneLine"},
        "not_cancelled": {"()": "emperor_site.logs.NotCancelled"},
        "not_unavailable": {"()": "emperor_site.logs.NotUnavailable"},
        "once_a_minute": {"()": "emperor_site.logs.OnceAMinute"},
    },
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": "plain",
            "filters": ["one_line"],
        },
        "nowhere": {"class": "logging.NullHandler"},
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "emperor_site": {"level": _log_level},
        "games": {"level": _log_level},
        "django": {"level": "WARNING"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},  # our middleware says it better
        # A refusal is no fault of the server's.
        "django.request": {"level": "ERROR", "filters": ["not_unavailable"]},
        "emperor_site.common.refusals": {"filters": ["once_a_minute"]},
        "emperor_site.middleware": {"filters": ["once_a_minute"]},
        "emperor_site.common.rates": {"filters": ["once_a_minute"]},
        "channels_redis.pubsub": {"filters": ["once_a_minute"]},
        "asyncio": {"filters": ["not_cancelled"]},
        # These would quote the URLs in EMPEROR_ANNOUNCE. We report each failure without them.
        "apprise": {"handlers": ["nowhere"], "propagate": False},
        "urllib3": {"handlers": ["nowhere"], "propagate": False},
        "axes": {"level": "ERROR"},
        "psycopg": {"level": "ERROR"},  # we report each failure once, and it would again
    },
}

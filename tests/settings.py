"""The real settings, with a data folder of their own and quick ways to store and to hash."""

import atexit
import os
import shutil
import tempfile

_data_dir = tempfile.mkdtemp(prefix="emperor-tests-")
atexit.register(shutil.rmtree, _data_dir, ignore_errors=True)
os.environ["EMPEROR_DATA_DIR"] = _data_dir
os.environ["EMPEROR_THROTTLE"] = "off"
os.environ["EMPEROR_POOL"] = "0"

from emperor_site.settings import *  # noqa: E402, F403
from emperor_site.settings import (  # noqa: E402
    CACHES,
    CHANNEL_LAYERS,
    DATA_DIR,
    DATABASES,
    REDIS_URL,
    STATIC_ROOT,
    STORAGES,
)

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads share it with the same locking as in production.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
if REDIS_URL:
    # Processes that test side by side share the Redis, and must not hear each other.
    CHANNEL_LAYERS["default"]["CONFIG"]["prefix"] = CACHES["default"]["KEY_PREFIX"] = DATA_DIR.name
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
STATIC_ROOT.mkdir()

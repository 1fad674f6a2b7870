"""The real settings, with a data folder of their own and a quick password hasher."""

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
from emperor_site.settings import DATA_DIR, DATABASES, STATIC_ROOT, STORAGES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads share it with the same locking as in production.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
STATIC_ROOT.mkdir()

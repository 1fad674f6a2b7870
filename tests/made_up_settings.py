"""The real settings and the made-up language, for a server that a test starts."""

import os

from emperor_site import settings
from emperor_site.settings import *  # noqa: F403

LANGUAGES = [*settings.LANGUAGES, (os.environ["MADE_UP_LANGUAGE"], "Made up")]
LOCALE_PATHS = [*settings.LOCALE_PATHS, os.environ["MADE_UP_LOCALE_PATH"]]

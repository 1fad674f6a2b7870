"""Static files: hashed, compressed, and collected into the data folder on a change."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from filelock import FileLock
from whitenoise.storage import CompressedManifestStaticFilesStorage

# What no page loads: megabytes of our libraries' files.
UNUSED = ["*.map", "rest_framework", "redoc", "i18n", "*es-bundle*"]


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # Django's own patterns would search our libraries' megabytes of script, and follow references
    # to source maps, which are not collected.
    patterns = (
        ("admin/*.css", [r"""(?P<matched>url\(['"]?\s*(?P<url>.*?)["']?\))"""]),
        ("built/*.css", [r"(?P<matched>url\((?P<url>[\w./-]+)\))"]),  # not the inline pictures
    )


def collect() -> None:
    """Unless they are there already."""
    digest, stamp = _digest(), Path(settings.STATIC_ROOT) / ".collected"
    with FileLock(settings.DATA_DIR / "static.lock"):
        if not stamp.exists() or stamp.read_text() != digest:
            # Old files stay, for older workers that share the folder and for pages still open.
            call_command("collectstatic", interactive=False, ignore_patterns=UNUSED, verbosity=0)
            stamp.write_text(digest)


def _digest() -> str:
    digest = hashlib.sha256()
    for finder in get_finders():
        for name, storage in sorted(finder.list(UNUSED), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    return digest.hexdigest()

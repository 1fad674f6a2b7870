"""Static files: hashed, compressed, and collected into the data folder on a change."""

import hashlib
import json
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from filelock import FileLock
from whitenoise.storage import CompressedManifestStaticFilesStorage

_ROOT = Path(__file__).parent.parent
_SOURCES = _ROOT / "emperor_site/static/built/sources.json"  # written by `make pages`

# What no page loads: megabytes of our libraries' files.
UNUSED = ["sources.json", "*.map", "rest_framework", "redoc", "i18n", "*es-bundle*"]


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # Django's own patterns would search our libraries' megabytes of script, and follow references
    # to source maps, which are not collected.
    patterns = (("admin/*.css", [r"""(?P<matched>url\(['"]?\s*(?P<url>.*?)["']?\))"""]),)


def changed_since_built() -> list[str]:
    """The scripts and stylesheets whose changes no page has yet."""

    def digest_of(file: Path) -> str:
        return hashlib.sha256(file.read_bytes()).hexdigest() if file.exists() else ""

    built: dict[str, str] = json.loads(_SOURCES.read_bytes())
    return [
        name for name, digest in built.items() if not digest_of(_ROOT / name).startswith(digest)
    ]


def collect() -> None:
    """Unless they are there already."""
    digest = _digest()
    with FileLock(settings.DATA_DIR / "static.lock"):
        if not _is_collected(digest):
            _stamp().parent.mkdir(exist_ok=True)
            # Old files stay, for older workers that share the folder and for pages still open.
            call_command("collectstatic", interactive=False, ignore_patterns=UNUSED, verbosity=0)
            _stamp().write_text(digest)


def _digest() -> str:
    digest = hashlib.sha256()
    for finder in get_finders():
        for name, storage in sorted(finder.list(UNUSED), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    return digest.hexdigest()


def _stamp() -> Path:
    return Path(settings.STATIC_ROOT) / ".collected"


def _is_collected(digest: str) -> bool:
    return _stamp().exists() and _stamp().read_text() == digest

"""Static files: trimmed, hashed, compressed, and collected into the data folder on a change."""

import hashlib
import re
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.files.base import ContentFile, File
from django.core.management import call_command
from filelock import FileLock
from whitenoise.storage import CompressedManifestStaticFilesStorage

# Megabytes of our libraries' files that no page loads, and that would slow the first start.
UNUSED = ["*.map", "rest_framework", "redoc", "i18n", "*es-bundle*"]

_OWN_CODE = re.compile(r"(games|site)/.*\.(css|js)")
_COMMENT = re.compile(rb"^ *(/\*((?!\*/).)*\*/|//[^\n]*)$", re.MULTILINE | re.DOTALL)


def without_comments(code: bytes) -> bytes:
    """Empties the lines that hold only a comment, so that an error's line number still holds.

    Minifiers in Python misread nested template literals. This would misread only a literal with a
    line that looks like a comment, which is why libraries' files are left alone.
    """
    return _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), code)


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True
    max_post_process_passes = 20  # each pass settles the names of one more level of imports
    # Source maps are not collected, so references to them are left as they are.
    patterns = (("*.css", (r"""(?P<matched>url\(['"]?\s*(?P<url>.*?)["']?\))""",)),)

    def _save(self, name: str, content: "File[bytes]") -> str:
        if _OWN_CODE.fullmatch(name):
            content = ContentFile(without_comments(b"".join(content.chunks())))
        return str(super()._save(name, content))


def collect() -> None:
    digest = hashlib.sha256()
    for finder in get_finders():
        for name, storage in sorted(finder.list(UNUSED), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())

    stamp = Path(settings.STATIC_ROOT) / ".collected"
    with FileLock(settings.DATA_DIR / "static.lock"):
        if not stamp.exists() or stamp.read_text() != digest.hexdigest():
            stamp.parent.mkdir(exist_ok=True)
            # Old files stay, for older workers that share the folder and for pages still open.
            call_command("collectstatic", interactive=False, ignore_patterns=UNUSED, verbosity=0)
            stamp.write_text(digest.hexdigest())

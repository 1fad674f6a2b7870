"""Static files: trimmed, hashed, compressed, and collected into the data folder on a change."""

import hashlib
import re
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

import django
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.files.base import ContentFile
from django.core.files.storage import InMemoryStorage
from django.core.management import call_command
from filelock import FileLock
from pygments.lexers.css import CssLexer
from pygments.lexers.javascript import JavascriptLexer
from pygments.token import Comment, Whitespace
from whitenoise.storage import CompressedManifestStaticFilesStorage

# Megabytes of our libraries' files that no page loads, and that would slow the first start.
UNUSED = ["*.map", "rest_framework", "redoc", "i18n", "*es-bundle*"]

_OWN_FOLDERS = ["accounts", "games", "site"]
_OWN_STYLES = [f"{folder}/*.css" for folder in _OWN_FOLDERS]
_OWN_SCRIPTS = [f"{folder}/*.js" for folder in _OWN_FOLDERS]

_COMMENTS = {Comment, Comment.Single, Comment.Multiline}  # `!important` is a Comment.Preproc
_URL = r"""(?P<matched>url\(['"]?\s*(?P<url>.*?)["']?\))"""
_IMPORT = r"""(?P<matched>(?P<keyword>\b(?:from |import |import\())"(?P<url>[./][^"]*)")"""
_STYLE_IMPORT = re.compile(r'^@import "(.+)";$', re.MULTILINE)


def joined(file: Path) -> str:
    """With a stylesheet's imports in their places. A relative `url()` in one would go astray."""
    return _STYLE_IMPORT.sub(lambda match: joined(file.parent / match[1]), file.read_text("utf-8"))


def trimmed(name: str, code: str) -> str:
    """Without comments and indents. Lines keep their numbers, for the sake of errors."""
    lexer = CssLexer() if name.endswith(".css") else JavascriptLexer()
    kept = ""
    for start, kind, text in lexer.get_tokens_unprocessed(code):
        if kind in _COMMENTS:
            kept = kept.rstrip(" ") + "\n" * text.count("\n")
            if code[start + len(text) :][:1].strip():  # the comment may be all that parts two words
                kept += " "
        elif kind is Whitespace and (kept[-1:] == "\n" or "\n" in text):
            kept += "\n" * text.count("\n")
        else:
            kept += text
    return kept


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    max_post_process_passes = 20  # each pass settles the names of one more level of imports
    # Django's own patterns would search our libraries' megabytes of script in every pass, and
    # follow references to source maps, which are not collected.
    patterns = (
        ("*.css", [_URL]),
        *((scripts, [(_IMPORT, '%(keyword)s"%(url)s"')]) for scripts in _OWN_SCRIPTS),
    )

    def post_process(self, paths: dict[str, Any], **options: Any) -> Iterator[Any]:
        """Hashes and compresses our own styles and scripts from joined and trimmed copies."""
        copies = InMemoryStorage()
        sources = dict(paths)
        for name, (storage, path) in paths.items():
            if any(fnmatch(name, own) for own in _OWN_STYLES + _OWN_SCRIPTS):
                code = trimmed(name, joined(Path(storage.path(path))))
                sources[name] = copies, copies.save(path, ContentFile(code.encode()))
        yield from super().post_process(sources, **options)


@contextmanager
def collecting() -> Iterator[None]:
    """They are ready when the block ends. Meanwhile another process collects them, if need be."""
    if _is_collected(_digest()):
        yield
        return
    with ProcessPoolExecutor(1, initializer=django.setup) as aside:
        collected = aside.submit(collect)
        yield
        collected.result()


def collect() -> None:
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

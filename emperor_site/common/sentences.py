"""The space between sentences, which some scripts lack. intl.ts has the same rule."""

import re
from collections.abc import Iterable

_AFTER_FULL_WIDTH_STOP = re.compile("(?<=[\u3002\uff01\uff1f]) +")


def close_up(text: str) -> str:
    """Without the spaces after full-width stops, which have their own."""
    return _AFTER_FULL_WIDTH_STOP.sub("", text)


def join_sentences(sentences: Iterable[str]) -> str:
    return close_up(" ".join(sentences))

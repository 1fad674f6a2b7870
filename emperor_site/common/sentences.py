"""The space after a stop or a comma, which some scripts lack. intl.ts has the same rule."""

import re
from collections.abc import Iterable

from django.utils.translation import pgettext

_AFTER_FULL_WIDTH_MARK = re.compile("(?<=[\u3002\uff01\uff1f\u3001\uff0c]) +")


def close_up(text: str) -> str:
    """Without the spaces after full-width stops and commas, which have their own."""
    return _AFTER_FULL_WIDTH_MARK.sub("", text)


def join_sentences(sentences: Iterable[str]) -> str:
    return close_up(" ".join(sentences))


def comma() -> str:
    """With its space."""
    return close_up(pgettext("punctuation: between the items of a list", ",") + " ")

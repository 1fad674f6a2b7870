"""Keeps text of one direction from scrambling a sentence of the other. bidi.ts has the same."""

import unicodedata

from django.utils.translation import get_language_bidi
from django_stubs_ext import StrOrPromise

_RIGHT_TO_LEFT = {"R", "AL", "AN"}  # Unicode's classes
_LRM, _RLM, _FSI, _PDI = "\u200e", "\u200f", "\u2068", "\u2069"


def isolate(text: str) -> str:
    """What `<bdi>` does, for plain text.

    Text that runs the reader's way is left as it is, and so is a phrase whose parts are isolated
    already. The leading mark keeps a sentence that begins with a name in the reader's direction,
    where that is guessed from the first letter.
    """
    if not text or _FSI in text:
        return text
    classes = set(map(unicodedata.bidirectional, text))
    has_right_to_left = bool(classes & _RIGHT_TO_LEFT)
    if not get_language_bidi():
        return f"{_LRM}{_FSI}{text}{_PDI}" if has_right_to_left else text
    # With no letters at all, it is a figure such as "+5", which runs from the left.
    return text if has_right_to_left and "L" not in classes else f"{_RLM}{_FSI}{text}{_PDI}"


def fill(sentence: StrOrPromise, /, **values: object) -> str:
    """`sentence % values`, for a sentence that holds a name or other text of a user's."""
    return sentence % {
        name: isolate(value) if isinstance(value, str) else value for name, value in values.items()
    }


def link_in_text(url: str) -> str:
    """Its last slash stays at its end. A mark that touched it could be taken for a part of it."""
    return f"{url} {_LRM}" if get_language_bidi() else url

"""Unicode's table of characters that are mistaken for one another (UTS #39)."""

import unicodedata
from functools import cache

from confusable_homoglyphs.utils import load


def skeleton(text: str) -> str:
    """`text`, with each character replaced by the one that stands for all of its shape."""
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", text).translate(_prototypes()))


@cache
def _prototypes() -> dict[int, str]:
    # The library's own functions would keep all 7 MB of its table, and miss Arabic and Hebrew
    # letters, which it lists between marks of direction.
    twins = {
        char.strip("\u200e"): [twin["c"].strip("\u200e") for twin in found]
        for char, found in load("confusables.json").items()
    }

    def centrality(text: str) -> tuple[int, int, str]:
        return len(text), len(twins[text]), text

    # The table links each character with its prototype, both ways, and does not say which is which.
    return {
        ord(char): found[0]
        for char, found in twins.items()
        if len(char) == len(found) == 1 and centrality(found[0]) > centrality(char)
    }

"""Cleaning and validating usernames, display names and lines of text, and finding look-alikes."""

import re
import secrets
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache

from confusable_homoglyphs.utils import load
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrPromise

from emperor_site.common.refusals import Invalid

MAX_LENGTH = 30
_GUEST = _("Guest %(number)s")
_USERNAME = re.compile(r"[\w.@+-]*\w[\w.@+-]*")
_MAX_MARKS = 6  # on one letter. Burmese needs five, and a tall pile would cover other lines
# Joiners, fillers, flags' tags and the braille blank, which some scripts and emoji need.
_INVISIBLE = re.compile("[\u200c\u200d\ufe0f\u115f\u1160\u3164\uffa0\u2800\U000e0020-\U000e007f]")
_BLANK = re.compile(r"[\s\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_NEW_EMOJI = re.compile("[\U0001f300-\U0001faff]")  # some are newer than Python's tables
# These reverse the text around them, which would let one chat message garble the next.
_DIRECTION_MARKS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def tidy(text: str) -> str:
    """Text as it was meant: without a BOM, or spaces around it or doubled within it."""
    return re.sub("[ \u00a0\u2000-\u200a\u202f\u3000]+", " ", text.lstrip("\ufeff").strip())


def tidy_text(typed: str, field: str, most: int) -> str:
    text = "".join(character for character in typed if character not in _DIRECTION_MARKS)
    text = " ".join(tidy(text).split())
    if not 1 <= len(text) <= most:
        raise Invalid.of_field(field, _("Must be 1 to %(most)d characters."), most=most)
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in text):
        raise Invalid.of_field(field, _("Must not hold control characters."))
    return text


def tidy_username(username: str) -> str:
    return unicodedata.normalize("NFKC", tidy(username))


def username_key(username: str) -> str:
    """A key that is equal for usernames that differ only in letter case."""
    return unicodedata.normalize("NFKC", tidy_username(username).casefold())


def look_of(text: str) -> str:
    """A key that is equal for texts that look alike, in any letter case and with any spaces.

    It errs towards alike: I looks like l and is the capital of i, so Ilya and Liya have one key.
    """
    return "".join(map(_look_of_letter, _visible_part(_visible_part(text).upper().casefold())))


def looks_to_avoid(username: str) -> set[str]:
    """The looks of the usernames that this one may pass for. A small nu passes for v, not n."""
    return {look_of(username), look_of(skeleton(username))}


def looks_like(one: str, other: str) -> bool:
    """Whether two usernames look alike as they are written, or as players' keys in lower case."""
    return _shape_of(one) == _shape_of(other) or _shape_of(one.lower()) == _shape_of(other.lower())


def tidy_email(email: str) -> str:
    """In lower case throughout, so that the address is found however it is typed later."""
    return tidy(email).lower()


def guest_username() -> str:
    # No member can take a name with a tilde, so nobody can pose as a guest or the other way round.
    return f"guest~{secrets.token_hex(5)}"


def placeholder_name() -> str:
    """A name for a guest who has not been asked for one, in their language."""
    return _GUEST % {"number": secrets.randbelow(900) + 100}


def placeholder_username() -> str:
    return f"Player{secrets.randbelow(900_000) + 100_000}"


def is_placeholder_name(name: str) -> bool:
    return any(
        name == text % {"number": number}
        for number in re.findall(r"\d{3}", name)
        for text in in_every_language(_GUEST)
    )


def validate_username(username: str) -> None:
    has_blanks = _INVISIBLE.search(username) or _BLANK.search(username)
    if len(username) > MAX_LENGTH or has_blanks or not _USERNAME.fullmatch(_letters(username)):
        text = _("A username is 1 to %(most)d letters, digits and . _ - + @, with no spaces.")
        raise ValidationError(text, params={"most": MAX_LENGTH})


def is_legible(name: str) -> bool:
    """Whether it is printable, and shows something."""
    visible = _NEW_EMOJI.sub("*", _INVISIBLE.sub("", name)).strip()
    return bool(visible) and visible.isprintable()


def validate_name(name: str) -> None:
    if len(name) > MAX_LENGTH or not is_legible(name):
        text = _("A name is 1 to %(most)d printable characters.")
        raise ValidationError(text, params={"most": MAX_LENGTH})
    tags = (f"({word})" for word in in_every_language(_("program")))  # as a sentence has them
    look = look_of(name)
    if any(look_of(tag) in look for tag in tags):
        raise ValidationError(_("Only a program's account is tagged “(program)”."))


def in_every_language(message: StrPromise) -> Iterator[str]:
    for code, _name in settings.LANGUAGES:
        with translation.override(code):
            text = str(message)
        yield text


def _letters(text: str) -> str:
    """Without the accents and vowel signs that letters carry, which `\\w` does not match."""
    kept, room = [], 0
    for char in text:
        if room and unicodedata.category(char) in ("Mn", "Mc"):
            room -= 1
        else:
            kept.append(char)
            room = _MAX_MARKS if char.isalpha() else 0
    return "".join(kept)


def _shape_of(text: str) -> str:
    return skeleton(skeleton(text).casefold())


@lru_cache(maxsize=1024)
def _look_of_letter(small: str) -> str:
    """That of its capital if that passes for a Latin one, as the Greek nu's does, else its own."""
    as_capital = skeleton(small.upper())
    look = as_capital if as_capital.isascii() else skeleton(small)
    return skeleton(look.casefold()).replace("i", "l")


def _visible_part(text: str) -> str:
    seen = _BLANK.sub("", _INVISIBLE.sub("", unicodedata.normalize("NFKD", text)))
    return "".join(char for char in seen if unicodedata.category(char) not in ("Cc", "Cf"))


def skeleton(text: str) -> str:
    """Each character replaced by the one that stands for all of its shape (Unicode's UTS #39)."""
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

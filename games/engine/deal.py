"""From seed to deal. It rests on SHA-256 alone, so a seed gives the same cards on every Python."""

import hashlib
import re
import secrets
import unicodedata

from .cards import CARDS, Card
from .errors import InvalidSeed

DEAL_VERSION = 1
MAX_SEED_LENGTH = 100
# Normalising takes quadratic time on long runs of combining marks, so far longer text is not tried.
_MAX_TYPED_LENGTH = 2000
_EMOJI = re.compile("[\U0001f300-\U0001faff]")


def normalise_seed(seed: object) -> str:
    """The one form of a seed that is dealt from, stored and published.

    A character that this Python does not know is refused, as a later one might normalise it to
    another. No emoji ever is.
    """
    text = stored_seed(seed)
    _forbid(_EMOJI.sub("", text), Cn="an unassigned character")
    return text


def stored_seed(seed: object) -> str:
    """The same for a seed that a server has taken, whose Python may know more characters."""
    wrong_length = InvalidSeed(f"A seed is 1 to {MAX_SEED_LENGTH} characters long.")
    if isinstance(seed, int) and not isinstance(seed, bool):
        if abs(seed) >= 10**MAX_SEED_LENGTH:
            raise wrong_length
        seed = str(seed)
    if not isinstance(seed, str):
        raise InvalidSeed("A seed is text or a whole number.")
    if len(seed) > _MAX_TYPED_LENGTH:
        raise wrong_length

    text = seed
    while (tidied := " ".join(unicodedata.normalize("NFKC", text).casefold().split())) != text:
        text = tidied

    if not 1 <= len(text) <= MAX_SEED_LENGTH:
        raise wrong_length
    _forbid(text, Cc="a control character", Cs="a lone surrogate")
    return text


def _forbid(text: str, **categories: str) -> None:
    for character in text:
        if kind := categories.get(unicodedata.category(character)):
            raise InvalidSeed(f"A seed cannot hold {kind} (U+{ord(character):04X}).")


def secret_seed() -> str:
    return secrets.token_hex(16)


def deal_cards(seed: str | int) -> tuple[Card, ...]:
    """The cards in the order that they are dealt: forty to the columns, then the stock."""
    return cards_of(normalise_seed(seed))


def cards_of(text: str) -> tuple[Card, ...]:
    """Of a seed in its one form."""
    return tuple(sorted(CARDS, key=lambda card: _digest(text, card.number)))


def commitment(seed: str | int) -> str:
    """Proof that the deal was fixed beforehand, which does not give the seed away."""
    return commitment_of(normalise_seed(seed))


def commitment_of(text: str) -> str:
    return _digest(text, "commitment")


def _digest(seed: str, label: int | str) -> str:
    return hashlib.sha256(f"emperor/{DEAL_VERSION}/{seed}/{label}".encode()).hexdigest()

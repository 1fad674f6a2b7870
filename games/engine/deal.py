"""From seed to deal. It rests on SHA-256 alone, so a seed gives the same cards on every Python."""

import hashlib
import secrets
import unicodedata

from .cards import CARDS, Card
from .errors import InvalidSeed

DEAL_VERSION = 1
MAX_SEED_LENGTH = 100
# Normalising takes quadratic time on long runs of combining marks, so far longer text is not tried.
_MAX_TYPED_LENGTH = 2000
_FORBIDDEN = {
    "Cc": "a control character",
    "Cs": "a lone surrogate",
    "Cn": "an unassigned character",
}


def normalise_seed(seed: object) -> str:
    """The one form of a seed that is dealt from, stored and published."""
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
    for character in text:
        if kind := _FORBIDDEN.get(unicodedata.category(character)):
            raise InvalidSeed(f"A seed cannot hold {kind} (U+{ord(character):04X}).")
    return text


def secret_seed() -> str:
    return secrets.token_hex(16)


def deal_cards(seed: str | int) -> tuple[Card, ...]:
    """The cards in the order that they are dealt: forty to the columns, then the stock."""
    text = normalise_seed(seed)
    return tuple(sorted(CARDS, key=lambda card: _digest(text, card.number)))


def commitment(seed: str | int) -> str:
    """Proof that the deal was fixed beforehand, which does not give the seed away."""
    return _digest(normalise_seed(seed), "commitment")


def _digest(seed: str, label: int | str) -> str:
    return hashlib.sha256(f"emperor/{DEAL_VERSION}/{seed}/{label}".encode()).hexdigest()

"""From seed to deal. It rests on SHA-256 alone, so a seed gives the same cards on every Python."""

import hashlib
import re
import secrets
import unicodedata

from .cards import CARDS, Card
from .errors import Cause, InvalidSeed

DEAL_VERSION = 1
MAX_SEED_LENGTH = 100
# Normalising takes quadratic time on long runs of combining marks, so far longer text is not tried.
_MAX_TYPED_LENGTH = 2000
_EMOJI = re.compile("[\U0001f300-\U0001faff]")


def normalise_seed(seed: object) -> str:
    """The normal form of a seed that is dealt from, stored and published.

    A character that this Python does not know is refused, as a later one might normalise it to
    another. No emoji ever is.
    """
    text = stored_seed(seed)
    _forbid(_EMOJI.sub("", text), Cn=Cause.UNASSIGNED_CHARACTER)
    return text


def stored_seed(seed: object) -> str:
    """The normal form of a seed that a server accepted, whose Python may know more characters."""
    wrong_length = InvalidSeed(Cause.WRONG_LENGTH, most=MAX_SEED_LENGTH)
    if isinstance(seed, int) and not isinstance(seed, bool):
        if abs(seed) >= 10**MAX_SEED_LENGTH:
            raise wrong_length
        seed = str(seed)
    if not isinstance(seed, str):
        raise InvalidSeed(Cause.WRONG_TYPE)
    if len(seed) > _MAX_TYPED_LENGTH:
        raise wrong_length

    text = seed
    while (tidied := " ".join(unicodedata.normalize("NFKC", text).casefold().split())) != text:
        text = tidied

    if not 1 <= len(text) <= MAX_SEED_LENGTH:
        raise wrong_length
    _forbid(text, Cc=Cause.CONTROL_CHARACTER, Cs=Cause.LONE_SURROGATE)
    return text


def _forbid(text: str, **categories: Cause) -> None:
    for character in text:
        if cause := categories.get(unicodedata.category(character)):
            raise InvalidSeed(cause, character=f"U+{ord(character):04X}")


def secret_seed() -> str:
    return secrets.token_hex(16)


def deal_cards(seed: str | int) -> tuple[Card, ...]:
    """The cards in the order that they are dealt: forty to the columns, then the stock."""
    return cards_of(normalise_seed(seed))


def cards_of(text: str) -> tuple[Card, ...]:
    """`deal_cards` for a seed that is already in its normal form."""
    return tuple(sorted(CARDS, key=lambda card: _digest(text, card.number)))


def commitment(seed: str | int) -> str:
    """Proof that the deal was fixed beforehand, which does not give the seed away."""
    return commitment_of(normalise_seed(seed))


def commitment_of(text: str) -> str:
    return _digest(text, "commitment")


def _digest(seed: str, label: int | str) -> str:
    return hashlib.sha256(f"emperor/{DEAL_VERSION}/{seed}/{label}".encode()).hexdigest()

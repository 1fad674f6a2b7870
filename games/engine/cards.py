"""The 104 cards."""

from dataclasses import dataclass

ACE, KING = 1, 13
RANKS = "A23456789TJQK"
SUITS = "CDHS"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
_COURT_NAMES = {ACE: "ace", 11: "jack", 12: "queen", KING: "king"}


def rank_name(rank: int) -> str:
    return _COURT_NAMES.get(rank, str(rank))


@dataclass(frozen=True, slots=True, eq=False)
class Card:
    """One physical card. Its twin from the other deck reads the same, but is not equal to it."""

    number: int
    rank: int
    suit: int
    is_red: bool
    text: str

    def __str__(self) -> str:
        return self.text

    @property
    def name(self) -> str:
        return f"{rank_name(self.rank)} of {SUIT_NAMES[self.suit]}"


def _card(number: int) -> Card:
    suit, rank = divmod(number % 52, 13)
    return Card(number, rank + 1, suit, SUITS[suit] in "DH", RANKS[rank] + SUITS[suit])


CARDS = tuple(_card(number) for number in range(104))

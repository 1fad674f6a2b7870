"""The 104 cards."""

from dataclasses import dataclass

ACE, KING = 1, 13
RANKS = "A23456789TJQK"
SUITS = "CDHS"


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


def _card(number: int) -> Card:
    suit, rank = divmod(number % 52, 13)
    return Card(number, rank + 1, suit, SUITS[suit] in "DH", RANKS[rank] + SUITS[suit])


CARDS = tuple(_card(number) for number in range(104))

"""What a player can see. Bots and hints choose from this and nothing else."""

from typing import NamedTuple, NewType

from games.engine import Card, Position, Rules
from games.engine.cards import CARDS
from games.engine.position import Column, Pile

View = NewType("View", Position)

# Its rank is next to no real one, so it builds on nothing, takes nothing and never goes home.
UNKNOWN = Card(number=-1, rank=-1, suit=0, is_red=False, text="??")


def view_of(position: Position) -> View:
    """The position, with the same blank in place of every card that lies face down."""
    columns = tuple(Column((UNKNOWN,) * len(hidden), cards) for hidden, cards in position.columns)
    stock = (UNKNOWN,) * len(position.stock)
    return View(Position(position.rules, columns, position.foundations, position.waste, stock))


class PlainView(NamedTuple):
    """A view for another process. Cards go by number, since a copy of one would not equal it."""

    rules: Rules
    columns: list[tuple[int, bytes]]  # how many cards lie face down, and the others
    foundations: list[bytes]
    waste: bytes
    stock: int


def to_plain(position: Position) -> PlainView:
    def numbers(pile: Pile) -> bytes:
        return bytes(card.number for card in pile)

    return PlainView(
        position.rules,
        [(len(hidden), numbers(cards)) for hidden, cards in position.columns],
        list(map(numbers, position.foundations)),
        numbers(position.waste),
        len(position.stock),
    )


def from_plain(plain: PlainView) -> View:
    def pile(numbers: bytes) -> Pile:
        return tuple(CARDS[number] for number in numbers)

    columns = tuple(Column((UNKNOWN,) * hidden, pile(cards)) for hidden, cards in plain.columns)
    foundations, stock = tuple(map(pile, plain.foundations)), (UNKNOWN,) * plain.stock
    return View(Position(plain.rules, columns, foundations, pile(plain.waste), stock))

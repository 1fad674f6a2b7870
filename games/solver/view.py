"""What a player can see. Bots and hints choose from this and nothing else."""

from typing import NewType

from games.engine import Card, Position
from games.engine.position import Column

View = NewType("View", Position)

# Its rank is next to no real one, so it builds on nothing, takes nothing and never goes home.
UNKNOWN = Card(number=-1, rank=-1, suit=0, is_red=False, text="??")


def view_of(position: Position) -> View:
    """The position, with the same blank in place of every card that lies face down."""
    columns = tuple(Column((UNKNOWN,) * len(hidden), cards) for hidden, cards in position.columns)
    stock = (UNKNOWN,) * len(position.stock)
    return View(Position(position.rules, columns, position.foundations, position.waste, stock))

"""What is stored. Every write to these tables is in `games.actions`."""

from .chat import Mute, Remark
from .deal import Deal
from .game import Game, GameStatus, Move
from .race import Race, RaceStatus, Watch
from .seat import Latecomer, Seat

__all__ = [
    "Deal",
    "Game",
    "GameStatus",
    "Latecomer",
    "Move",
    "Mute",
    "Race",
    "RaceStatus",
    "Remark",
    "Seat",
    "Watch",
]

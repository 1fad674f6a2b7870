"""What is stored. Every write to these tables is in `games.actions`."""

from .deal import Deal
from .game import Game, GameStatus, Move
from .race import Race, RaceStatus, Watch
from .seat import Seat

__all__ = ["Deal", "Game", "GameStatus", "Move", "Race", "RaceStatus", "Seat", "Watch"]

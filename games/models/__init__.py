"""What is stored. Only the actions of the core and the features write to these tables."""

from .chat import Mute, Remark
from .deal import Daily, Deal
from .game import Game, GameStatus, Move
from .gathering import Gathering
from .race import Race, RaceStatus
from .rating import Rating, RatingChange
from .report import Report
from .review import Review
from .seat import Absentee, Exclusion, Latecomer, Script, Seat, SeatKind
from .settings import Watch

__all__ = [
    "Absentee",
    "Daily",
    "Deal",
    "Exclusion",
    "Game",
    "GameStatus",
    "Gathering",
    "Latecomer",
    "Move",
    "Mute",
    "Race",
    "RaceStatus",
    "Rating",
    "RatingChange",
    "Remark",
    "Report",
    "Review",
    "Script",
    "Seat",
    "SeatKind",
    "Watch",
]

"""The rules of Emperor and its variants, as immutable values. Plain Python: no Django."""

from .cards import Card
from .deal import DEAL_VERSION, commitment, deal_cards, normalise_seed, secret_seed
from .errors import BadRecord, Cause, EngineError, IllegalMove, InvalidMove, InvalidSeed
from .moves import Move
from .playthrough import Outcome, Playthrough
from .position import Position
from .ranking import places
from .record import Record, RecordedGame
from .rules import VARIANTS, Rules, Undo, Variant

__all__ = [
    "DEAL_VERSION",
    "VARIANTS",
    "BadRecord",
    "Card",
    "Cause",
    "EngineError",
    "IllegalMove",
    "InvalidMove",
    "InvalidSeed",
    "Move",
    "Outcome",
    "Playthrough",
    "Position",
    "Record",
    "RecordedGame",
    "Rules",
    "Undo",
    "Variant",
    "commitment",
    "deal_cards",
    "normalise_seed",
    "places",
    "secret_seed",
]

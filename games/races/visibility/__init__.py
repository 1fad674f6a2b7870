"""The one door by which a race leaves the server: for the API, the socket and the pages alike.

Everyone races one deal, so one player's turned card is another's secret. Each function here names
what it sends, so that a new column or attribute stays private until it is added on purpose.
"""

from .cards import board, boards, game
from .finished import finished_game, record, replay, steps
from .races import feature_frames, race, snapshot
from .readers import Sight, deal_is_public, hears_asides, sight
from .rows import standing_fields, standings

__all__ = [
    "Sight",
    "board",
    "boards",
    "deal_is_public",
    "feature_frames",
    "finished_game",
    "game",
    "hears_asides",
    "race",
    "record",
    "replay",
    "sight",
    "snapshot",
    "standing_fields",
    "standings",
    "steps",
]

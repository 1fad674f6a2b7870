"""The one door by which a race leaves the server: for the API, the socket and the pages alike.

Everyone races one deal, so one player's turned card is another's secret. Each function here names
what it sends, so that a new column or attribute stays private until it is added on purpose.
"""

from .cards import board, boards, game
from .finished import finished_game, record, replay, review, steps
from .formats import Json, moment
from .races import WAITING, race, series, standings
from .readers import Sight, deal_is_public, hears_asides, sight
from .snapshots import chat, snapshot

__all__ = [
    "WAITING",
    "Json",
    "Sight",
    "board",
    "boards",
    "chat",
    "deal_is_public",
    "finished_game",
    "game",
    "hears_asides",
    "moment",
    "race",
    "record",
    "replay",
    "review",
    "series",
    "sight",
    "snapshot",
    "standings",
    "steps",
]

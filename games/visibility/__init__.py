"""The one door by which a race leaves the server: for the API, the socket and the pages alike.

Everyone races one deal, so one player's turned card is another's secret. Each function here names
what it sends, so that a new column or attribute stays private until it is added on purpose.
"""

from .cards import board, boards, game
from .daily import daily_row, own_try
from .finished import finished_game, game_to_review, record, replay, review, steps
from .formats import Json, moment
from .players import past_game, player, rung
from .races import WAITING, race, series, standings
from .readers import Sight, deal_is_public, hears_asides, sight
from .snapshots import chat, earlier_chat, snapshot

__all__ = [
    "WAITING",
    "Json",
    "Sight",
    "board",
    "boards",
    "chat",
    "daily_row",
    "deal_is_public",
    "earlier_chat",
    "finished_game",
    "game",
    "game_to_review",
    "hears_asides",
    "moment",
    "own_try",
    "past_game",
    "player",
    "race",
    "record",
    "replay",
    "review",
    "rung",
    "series",
    "sight",
    "snapshot",
    "standings",
    "steps",
]

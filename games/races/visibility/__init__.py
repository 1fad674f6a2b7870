"""The one door by which a race leaves the server: for the API, the socket and the pages alike.

Everyone races one deal, so one player's turned card is another's secret. Each function here names
what it sends, so that a new column or attribute stays private until it is added on purpose.
"""
# ruff: noqa: F401

from .cards import board, boards, game
from .finished import finished_game, record, replay, steps
from .races import feature_frames, race, snapshot, standing_fields, standings
from .readers import Sight, deal_is_public, hears_asides, sight

"""All that leaves the server about a race is built here: for the API, the socket and the pages.

Everyone races one deal, so one player's turned card is another's secret. Each function here names
what it sends, so that a new column or attribute stays private until it is added on purpose.
"""
# ruff: noqa: F401

from .cards import boards, game
from .chat import chat, chat_changes, chat_frames
from .finished import finished_game, record_file, record_json, replay_file
from .races import (
    race,
    race_without_standings,
    shared_snapshot,
    snapshot,
    standings,
    standings_after_moves,
)
from .readers import Reader, Sight, deal_is_public, may_see_private_links, reader, sight

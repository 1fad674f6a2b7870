"""Released names that have moved. Nothing of ours imports them from here."""
# ruff: noqa: F401

from emperor_site.common.json_data import Json, moment
from games.chat.hooks import chat_of as chat
from games.chat.hooks import earlier_chat
from games.daily.queries import daily_row, own_try
from games.players.queries import past_game
from games.players.queries import profile_of as player
from games.races.boards import board, steps
from games.races.visibility.cards import boards, game
from games.races.visibility.finished import finished_game, record, replay
from games.races.visibility.finished import game_of_a_public_deal as game_to_review
from games.races.visibility.races import WAITING, race, snapshot, standings
from games.races.visibility.readers import Sight, deal_is_public, hears_asides, sight
from games.ratings.queries import leaderboard_row as rung
from games.reviews.views import review_of as review
from games.series.queries import series_table as series

__all__ = [name for name in dir() if not name.startswith("_")]

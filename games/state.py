"""Released names that have moved. Nothing of ours imports them from here."""
# ruff: noqa: F401

from emperor_site.common.refusals import NoSuchRace
from games.daily.queries import days_around, finishers, placings, seats_of, streak_of, tries_of
from games.daily.queries import users_past_the_seal as initiated
from games.models.race import chain_of
from games.players.queries import (
    Career,
    NoSuchPlayer,
    Score,
    careers_of,
    find_player,
    head_to_head,
    history_of,
    latest_scores,
    summaries_of,
)
from games.races.reading import listed_races, load_race, logs_of, record_of, summarised, summary_of
from games.races.state import GameState, RaceState, Summary
from games.ratings.queries import leaderboard_of as ladder
from games.ratings.queries import rating_and_place as rung_of

__all__ = [name for name in dir() if not name.startswith("_")]

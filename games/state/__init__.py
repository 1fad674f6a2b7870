"""Races as they stand, read from the database. It holds secrets: see `games.visibility`."""

from .loading import (
    NoSuchRace,
    chain_of,
    initiated,
    listed_races,
    load_race,
    logs_of,
    record_of,
    summarised,
    summary_of,
)
from .values import GameState, RaceState, Summary

__all__ = [
    "GameState",
    "NoSuchRace",
    "RaceState",
    "Summary",
    "chain_of",
    "initiated",
    "listed_races",
    "load_race",
    "logs_of",
    "record_of",
    "summarised",
    "summary_of",
]

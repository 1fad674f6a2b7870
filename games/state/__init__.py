"""Races as they stand, read from the database. It holds secrets: see `games.visibility`."""

from .loading import NoSuchRace, listed_races, load_race, record_of, summary_of
from .values import GameState, RaceState, Summary

__all__ = [
    "GameState",
    "NoSuchRace",
    "RaceState",
    "Summary",
    "listed_races",
    "load_race",
    "record_of",
    "summary_of",
]

"""Races, games, reports and players in the admin."""

from . import games, races, reports, users  # noqa: F401

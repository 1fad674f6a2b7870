"""Races, games, reports and players in the admin."""

from . import games, races, reports, users

__all__ = ["games", "races", "reports", "users"]

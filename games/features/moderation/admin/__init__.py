"""Races, games, deals, chat, reports and players in the admin."""

from . import chat, deals, games, races, reports, users  # noqa: F401

"""Hints, for a game of one seat."""

"""Stragglers: when nobody who is playing moves, they are asked, and then stopped."""

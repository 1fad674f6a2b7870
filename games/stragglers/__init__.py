"""Stragglers: the last person playing, who is asked and then stopped if they make no move."""

"""Bots. Each thinks its whole game out as the race starts, and then plays it at a human pace."""

"""Reviewing a finished game, and practising from any position of it."""

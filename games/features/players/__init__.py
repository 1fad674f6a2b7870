"""A player's profile, history and personal bests, and what becomes of them with the account."""

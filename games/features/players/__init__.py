"""A player's profile, history and personal bests."""

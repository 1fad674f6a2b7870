"""Practice: a game for one that begins at any position of a finished game."""

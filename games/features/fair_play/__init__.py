"""Evidence of how a game was played: its foresight, its pace and its circumstances."""

"""The ladder: a rating for everyone who plays quick races, with the bots as its rungs."""

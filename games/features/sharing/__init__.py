"""Sharing a result: its picture, and what its link unfurls to in a chat."""

"""A race's chat, and muting."""

"""The lesson, the tips of a first game, and hints."""

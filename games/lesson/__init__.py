"""The lesson: a few moves on the real table, for someone who has never played Emperor."""

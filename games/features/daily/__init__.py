"""The daily deal: one try each, a table of the day, and cards that stay secret until its end."""

"""Events: one lasting link, rounds that start by themselves, a champion, and a season."""

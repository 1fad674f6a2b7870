"""Ratings, which rated races change, and the leaderboard."""

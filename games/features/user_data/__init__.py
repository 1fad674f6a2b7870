"""What happens to someone's games when their account changes, and the download of their data."""

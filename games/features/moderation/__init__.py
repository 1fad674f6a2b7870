"""Reports, and the admin pages on which moderators review games and act on them."""

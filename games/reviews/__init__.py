"""Reviews: how long a finished game could still have been won, and how."""

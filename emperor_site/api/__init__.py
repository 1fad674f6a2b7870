"""What every route of the REST API shares: strict input, and refusals in one shape."""

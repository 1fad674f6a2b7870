"""Django admin, for reviewing games."""

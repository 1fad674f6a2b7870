"""The pages that people see. What changes live on them comes through the public API."""

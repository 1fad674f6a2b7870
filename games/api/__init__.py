"""The REST API for races. A route parses, calls an action, and shows the result."""

"""The core: a race from its lobby to its result. It imports no feature."""

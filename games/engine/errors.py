"""What the engine refuses. Every message is fit to show to a player."""


class EngineError(ValueError):
    pass


class InvalidMove(EngineError):
    """Text that is not a move in the notation."""


class IllegalMove(EngineError):
    """A well-formed move that the rules forbid in this position."""


class InvalidSeed(EngineError):
    """Text that cannot be a seed."""


class BadRecord(EngineError):
    """A file that is no record, or a record that does not replay to what it claims."""

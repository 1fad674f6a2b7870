"""What the engine refuses, as codes with values. `games/engine_words.py` has the words."""

from enum import StrEnum, auto


class Cause(StrEnum):
    # Of an InvalidMove
    NOT_A_MOVE = auto()

    # Of an IllegalMove. Their values name only cards that lie face up.
    ALREADY_WON = auto()
    ALREADY_LOST = auto()
    NO_REDEAL = auto()
    WASTE_EMPTY = auto()
    COLUMN_EMPTY = auto()
    FOUNDATION_EMPTY = auto()
    NO_WORRYING_BACK = auto()
    ALREADY_THERE = auto()
    ONE_AT_A_TIME = auto()
    NOT_A_RUN = auto()
    NEEDS_EMPTY_COLUMN = auto()
    NEEDS_CARD = auto()
    NEEDS_BLACK = auto()
    NEEDS_RED = auto()
    NEEDS_EMPTY_FOUNDATION = auto()
    NEEDS_CARD_ON_FOUNDATION = auto()
    UNDO_IS_OFF = auto()
    NOTHING_TO_UNDO = auto()
    UNDO_STOPS_HERE = auto()
    RESTARTS_ARE_OFF = auto()
    STILL_AS_DEALT = auto()

    # Of an InvalidSeed
    WRONG_TYPE = auto()
    WRONG_LENGTH = auto()
    CONTROL_CHARACTER = auto()
    LONE_SURROGATE = auto()
    UNASSIGNED_CHARACTER = auto()


class EngineError(ValueError):
    pass


class CodedError(EngineError):
    """For a programmer, it reads like `needs_red (card=6S, rank=7)`."""

    def __init__(self, cause: Cause, **values: object) -> None:
        self.cause, self.values = cause, values

    def __str__(self) -> str:
        values = ", ".join(f"{name}={value}" for name, value in self.values.items())
        return f"{self.cause} ({values})" if values else str(self.cause)


class InvalidMove(CodedError):
    """Text that is not a move in the notation."""


class IllegalMove(CodedError):
    """A well-formed move that the rules forbid in this position."""


class InvalidSeed(CodedError):
    """Text that cannot be a seed."""


class BadRecord(EngineError):
    """A file that is no record, or a record that does not replay to what it claims.

    Its text is English, for `emperor verify`. With an `error`, the text says where that arose.
    """

    def __init__(self, text: str, error: CodedError | None = None) -> None:
        self.text, self.error = text, error

    def __str__(self) -> str:
        return f"{self.text}: {self.error}" if self.error else self.text

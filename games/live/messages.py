"""The frames that a client may send, how they wait for their answers, and how any is encoded."""

import asyncio
import json
from collections import deque
from enum import Enum
from itertools import takewhile
from typing import Any, NamedTuple, cast

from emperor_site.common import limits
from emperor_site.common.json_data import parse_object
from emperor_site.common.refusals import Invalid, RateLimited, Refusal
from games.races.moves import Turn

MAX_FRAME_BYTES = 16 * 1024
MAX_LINE = 128  # moves in one frame. The longest finish has 104.
MAX_UNANSWERED = 1024  # twice what the protocol promises a client

# Close codes. Daphne sends only 1000 and 3000 to 4999, so these are 4000 and an HTTP status.
SIGNED_OUT = 4401
NOT_FOUND = 4404
TOO_LARGE = 4413
TOO_MUCH = 4429
UNAVAILABLE = 4503


class Request(Enum):
    PING = "ping"
    SYNC = "sync"


class Resignation(NamedTuple):
    """It is numbered like a move, so that it shares the fate of a refused move before it."""

    seq: int


class Refused(NamedTuple):
    """A frame that was refused on sight. Its answer waits its turn like any other."""

    refusal: Refusal
    seq: int | None
    is_move: bool


Message = Turn | Resignation | Request | Refused


def parse(text: str | None) -> Message | list[Turn]:
    seq, data = None, {}
    try:
        if text is None:
            raise Invalid("Send text frames, not binary ones.")
        data = parse_object(text)
        if type(data.get("seq")) is int and abs(data["seq"]) < 2**53:
            seq = data["seq"]
        match data.get("type"):
            case "move":
                return Turn.parse(data)
            case "moves":
                return _line(data)
            case "resign":
                if seq is None or seq < 1:
                    raise Invalid.of_fields({"seq": ["Must be the number after your last move's."]})
                return Resignation(seq)
            case "ping" | "sync" as word:
                return Request(word)
        raise Invalid.of_fields({"type": ["Must be one of: move, moves, resign, ping, sync."]})
    except Invalid as refusal:
        return Refused(refusal.with_traceback(None), seq, data.get("type") in ("move", "moves"))


def _line(data: dict[str, Any]) -> list[Turn]:
    moves = data.get("moves")
    if not isinstance(moves, list) or not 1 <= len(moves) <= MAX_LINE:
        raise Invalid.of_fields({"moves": [f"Must be a list of 1 to {MAX_LINE} moves."]})
    first = Turn.parse({**data, "move": moves[0]}).seq
    return [Turn.parse({"seq": seq, "move": move}) for seq, move in enumerate(moves, first)]


def encode(kind: str, **fields: Any) -> str:
    return _encoder.encode({"type": kind, **fields})


_encoder = json.JSONEncoder(separators=(",", ":"), check_circular=False)


class Inbox(deque[Message]):
    """Messages that wait for their answers. Those over the rate limit wait as refusals."""

    def __init__(self) -> None:
        super().__init__()
        self.arrived = asyncio.Event()
        self._frames = limits.FRAMES.bucket()
        self._refusals = limits.REFUSED_FRAMES.bucket()

    def put(self, *messages: Message) -> None:
        """Takes all of a frame's messages, or refuses all.

        Raises RateLimited if the client floods on in spite of refusals.
        """
        wait = self._frames.take(sum(map(_cost, messages)))
        overflows = len(self) + len(messages) > MAX_UNANSWERED
        if overflows or (wait and self._refusals.take(len(messages))):
            raise RateLimited(limits.REFUSED_FRAMES.complaint, retry_after=10)
        self.extend(_too_soon(message, wait) if wait else message for message in messages)
        self.arrived.set()

    def leading_turns(self) -> list[Turn]:
        return cast(list[Turn], list(takewhile(lambda message: isinstance(message, Turn), self)))

    def pop_turn(self) -> Turn:
        return cast(Turn, self.popleft())


def _cost(message: Message) -> int:
    reads_the_race = message is Request.SYNC or isinstance(message, Resignation)
    return limits.TOKENS_FOR_SYNC if reads_the_race else 1


def _too_soon(message: Message, wait: float) -> Refused:
    seq = message.seq if isinstance(message, Turn | Resignation) else None
    return Refused(limits.FRAMES.refusal(wait), seq, is_move=isinstance(message, Turn))

"""The frames that a client may send, how they wait for their answers, and how any is encoded."""

import asyncio
from collections import deque
from datetime import datetime
from enum import Enum
from itertools import islice, takewhile
from typing import Any, NamedTuple, cast

import orjson

from emperor_site.common import limits, steady
from emperor_site.common.json_data import parse_object
from emperor_site.common.refusals import Invalid, RateLimited, Refusal
from games.races.moves import NumberedMove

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


class Look(NamedTuple):
    """Whose boards a socket wants from now on."""

    players: frozenset[str]


class Refused(NamedTuple):
    """A frame that was refused on sight. Its answer waits its turn like any other."""

    refusal: Refusal
    seq: int | None
    is_move: bool


Message = NumberedMove | Resignation | Look | Request | Refused


def parse(text: str | None) -> Message | list[NumberedMove]:
    seq, data = None, {}
    try:
        if text is None:
            raise Invalid("Send text frames, not binary ones.")
        data = parse_object(text)
        if type(data.get("seq")) is int and abs(data["seq"]) < 2**53:
            seq = data["seq"]
        match data.get("type"):
            case "move":
                return NumberedMove.parse(data)
            case "moves":
                return _line(data)
            case "resign":
                if seq is None or seq < 1:
                    raise Invalid.of_fields({"seq": ["Must be the number after your last move's."]})
                return Resignation(seq)
            case "look":
                return _look(data.get("players"))
            case "ping" | "sync" as word:
                return Request(word)
        kinds = "move, moves, resign, look, ping, sync"
        raise Invalid.of_fields({"type": [f"Must be one of: {kinds}."]})
    except Invalid as refusal:
        return Refused(refusal.with_traceback(None), seq, data.get("type") in ("move", "moves"))


def _line(data: dict[str, Any]) -> list[NumberedMove]:
    moves = data.get("moves")
    if not isinstance(moves, list) or not 1 <= len(moves) <= MAX_LINE:
        raise Invalid.of_fields({"moves": [f"Must be a list of 1 to {MAX_LINE} moves."]})
    first = NumberedMove.parse({**data, "move": moves[0]}).seq
    return [NumberedMove.parse({"seq": seq, "move": move}) for seq, move in enumerate(moves, first)]


def _look(players: object) -> Look:
    if not (isinstance(players, list) and all(isinstance(player, str) for player in players)):
        raise Invalid.of_fields({"players": ["Must be a list of players' keys."]})
    return Look(frozenset(player.strip().lower() for player in players))


def encode(kind: str, **fields: Any) -> str:
    return to_json({"type": kind, **fields})


def to_json(value: object) -> str:
    return orjson.dumps(value, option=orjson.OPT_NON_STR_KEYS).decode()


class Inbox(deque[Message]):
    """Messages that wait for their answers. Those over the rate limit wait as refusals."""

    def __init__(self) -> None:
        super().__init__()
        self.arrived = asyncio.Event()
        self._times: deque[datetime] = deque()  # when each message came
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
        self._times += [steady.now()] * len(messages)
        self.arrived.set()

    def popleft(self) -> Message:
        self._times.popleft()
        return super().popleft()

    def first_arrival(self) -> datetime | None:
        """For any thread."""
        try:
            return self._times[0]
        except IndexError:
            return None

    def leading_turns(self) -> tuple[list[NumberedMove], list[datetime]]:
        """With the times at which they came."""
        turns = list(takewhile(lambda message: isinstance(message, NumberedMove), self))
        return cast(list[NumberedMove], turns), list(islice(self._times, len(turns)))

    def pop_turn(self) -> NumberedMove:
        return cast(NumberedMove, self.popleft())


def _cost(message: Message) -> int:
    if isinstance(message, Look):
        return limits.TOKENS_FOR_LOOK
    reads_the_race = message is Request.SYNC or isinstance(message, Resignation)
    return limits.TOKENS_FOR_SYNC if reads_the_race else 1


def _too_soon(message: Message, wait: float) -> Refused:
    seq = message.seq if isinstance(message, NumberedMove | Resignation) else None
    return Refused(limits.FRAMES.refusal(wait), seq, is_move=isinstance(message, NumberedMove))

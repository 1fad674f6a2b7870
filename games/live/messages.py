"""The frames that a client may send, how they wait for their answers, and how any is encoded."""

import asyncio
from collections import deque
from datetime import datetime
from enum import Enum
from itertools import islice, takewhile
from typing import Any, NamedTuple, cast

import orjson
from django.utils.translation import gettext_lazy as _

from emperor_site.common import limits, steady
from emperor_site.common.json_data import parse_object
from emperor_site.common.refusals import Invalid, RateLimited, Refusal
from games.races.moves import NumberedMove, Resignation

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


class Look(NamedTuple):
    """Whose boards a socket wants from now on."""

    players: frozenset[str]


class Refused(NamedTuple):
    """A frame that was refused on sight. It is answered in order, like any other."""

    refusal: Refusal
    seq: int | None
    is_move: bool


MoveOrResignation = NumberedMove | Resignation
Message = MoveOrResignation | Look | Request | Refused


def parse(text: str | None) -> Message | list[NumberedMove]:
    seq, data = None, {}
    try:
        if text is None:
            raise Invalid(_("Send text frames, not binary ones."))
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
                    raise Invalid.of_field("seq", _("Must be the number after your last move's."))
                return Resignation(seq)
            case "look":
                return _look(data.get("players"))
            case "ping" | "sync" as word:
                return Request(word)
        kinds = "move, moves, resign, look, ping, sync"
        raise Invalid.of_field("type", _("Must be one of: %(types)s."), types=kinds)
    except Invalid as refusal:
        return Refused(refusal.with_traceback(None), seq, data.get("type") in ("move", "moves"))


def _line(data: dict[str, Any]) -> list[NumberedMove]:
    moves = data.get("moves")
    if not isinstance(moves, list) or not 1 <= len(moves) <= MAX_LINE:
        raise Invalid.of_field("moves", _("Must be a list of 1 to %(most)d moves."), most=MAX_LINE)
    first = NumberedMove.parse({**data, "move": moves[0]}).seq
    return [NumberedMove.parse({"seq": seq, "move": move}) for seq, move in enumerate(moves, first)]


def _look(players: object) -> Look:
    if not (isinstance(players, list) and all(isinstance(player, str) for player in players)):
        raise Invalid.of_field("players", _("Must be a list of players' keys."))
    return Look(frozenset(player.strip().lower() for player in players))


def encode(kind: str, **fields: Any) -> str:
    return orjson.dumps({"type": kind, **fields}, option=orjson.OPT_NON_STR_KEYS).decode()


def fragment(value: object) -> orjson.Fragment:
    """A value that is encoded once, and put into many frames."""
    return orjson.Fragment(orjson.dumps(value, option=orjson.OPT_NON_STR_KEYS))


class MessageQueue(deque[Message]):
    """Messages that wait for their answers. Those over the rate limit wait as refusals."""

    def __init__(self) -> None:
        super().__init__()
        self.arrived = asyncio.Event()
        self.times: deque[datetime] = deque()  # when each message came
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
        self.times += [steady.now()] * len(messages)
        self.arrived.set()

    def popleft(self) -> Message:
        self.times.popleft()
        return super().popleft()

    def leading_moves(self) -> tuple[list[MoveOrResignation], list[datetime]]:
        """With the times at which they came."""
        moves = list(takewhile(lambda message: isinstance(message, MoveOrResignation), self))
        return cast(list[MoveOrResignation], moves), list(islice(self.times, len(moves)))

    def pop_move(self) -> MoveOrResignation:
        return cast(MoveOrResignation, self.popleft())


def _cost(message: Message) -> int:
    if isinstance(message, Look):
        return limits.TOKENS_FOR_LOOK
    reloads_the_race = message is Request.SYNC or isinstance(message, Resignation)
    return limits.TOKENS_FOR_SYNC if reloads_the_race else 1


def _too_soon(message: Message, wait: float) -> Refused:
    seq = message.seq if isinstance(message, MoveOrResignation) else None
    return Refused(limits.FRAMES.refusal(wait), seq, is_move=isinstance(message, NumberedMove))

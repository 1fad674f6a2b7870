"""The frames that a client may send, and how any frame is encoded."""

import json
from enum import Enum
from typing import Any, NamedTuple

from emperor_site.common.json_data import parse_object
from emperor_site.common.refusals import Invalid, Refusal
from games.races.moves import Turn

MAX_FRAME_BYTES = 16 * 1024
MAX_LINE = 128  # moves in one frame. The longest finish has 104.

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

"""The receiving side of a socket."""

import asyncio
from collections import deque
from itertools import takewhile
from typing import cast

from emperor_site.common import limits
from emperor_site.common.refusals import RateLimited
from games.races.moves import Turn

from .messages import Message, Refused, Request, Resignation

MAX_UNANSWERED = 1024  # twice what the protocol promises a client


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

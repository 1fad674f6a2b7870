"""The receiving side of a socket."""

import asyncio
from collections import deque
from itertools import takewhile
from typing import cast

from emperor_site import limits
from emperor_site.refusals import RateLimited
from games.actions import Turn

from .messages import Message, Refused, Request

MAX_UNANSWERED = 1024  # twice what the protocol promises a client


class Inbox(deque[Message]):
    """Messages that wait for their answers. Those over the rate limit wait as refusals."""

    def __init__(self) -> None:
        super().__init__()
        self.arrived = asyncio.Event()
        self._frames = limits.FRAMES.bucket()
        self._refusals = limits.REFUSED_FRAMES.bucket()

    def put(self, message: Message) -> None:
        """Raises RateLimited if the client floods on in spite of refusals."""
        wait = self._frames.take(limits.TOKENS_FOR_SYNC if message is Request.SYNC else 1)
        if len(self) >= MAX_UNANSWERED or (wait and self._refusals.take()):
            raise RateLimited(limits.REFUSED_FRAMES.complaint, retry_after=10)
        if wait:
            seq = message.seq if isinstance(message, Turn) else None
            message = Refused(limits.FRAMES.refusal(wait), seq, is_move=seq is not None)
        self.append(message)
        self.arrived.set()

    def leading_turns(self) -> list[Turn]:
        return cast(list[Turn], list(takewhile(lambda message: isinstance(message, Turn), self)))

    def pop_turn(self) -> Turn:
        return cast(Turn, self.popleft())

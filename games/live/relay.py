"""Change notices to and from the other workers, through one group of the channel layer."""

import asyncio
import json
import secrets
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, get_args

from channels.layers import InMemoryChannelLayer, get_channel_layer

from games.races.changes import Change

GROUP = "changes"
SEND_EVERY = 0.1
RENEW_EVERY = 600  # a layer forgets a group's members after a time
MAX_WAITING = 20_000
_CLASSES = {cls.__name__: cls for cls in get_args(Change)}


class Relay:
    def __init__(self, deliver: Callable[[Sequence[Change]], None]) -> None:
        self._deliver = deliver
        self._layer: Any = get_channel_layer()
        self._name = secrets.token_hex(8)
        self._waiting: deque[Change] = deque(maxlen=MAX_WAITING)
        self._wanted = asyncio.Event()
        is_alone = isinstance(self._layer, InMemoryChannelLayer)
        self.work = [] if is_alone else [self.send_a_batch, self.listen]

    def pass_on(self, changes: Sequence[Change]) -> None:
        if self.work and changes:
            self._waiting.extend(changes)
            self._wanted.set()

    async def send_a_batch(self) -> None:
        await self._wanted.wait()
        self._wanted.clear()
        text = json.dumps([(type(change).__name__, change) for change in self._waiting])
        self._waiting.clear()
        await self._layer.group_send(GROUP, {"type": GROUP, "from": self._name, "text": text})
        await asyncio.sleep(SEND_EVERY)

    async def listen(self) -> None:
        channel = await self._layer.new_channel()
        try:
            await self._layer.group_add(GROUP, channel)
            with suppress(TimeoutError):
                async with asyncio.timeout(RENEW_EVERY):
                    while True:
                        self._receive(await self._layer.receive(channel))
        finally:
            await self._layer.group_discard(GROUP, channel)

    def _receive(self, message: dict[str, str]) -> None:
        if message["from"] != self._name:
            self._deliver([_CLASSES[name](*fields) for name, fields in json.loads(message["text"])])

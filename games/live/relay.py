"""News to and from the other processes, through one group of the channel layer."""

import asyncio
import json
import secrets
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, get_args

from channels.layers import InMemoryChannelLayer, get_channel_layer

from games.races.changes import Change

GROUP = "news"
SEND_EVERY = 0.1
RENEW_EVERY = 600  # a layer forgets a group's members after a time
MAX_WAITING = 20_000
_TYPES = {kind.__name__: kind for kind in get_args(Change)}


class Relay:
    def __init__(self, hear: Callable[[Sequence[Change]], None]) -> None:
        self._hear = hear
        self._layer: Any = get_channel_layer()
        self._name = secrets.token_hex(8)
        self._waiting: deque[Change] = deque(maxlen=MAX_WAITING)
        self._wanted = asyncio.Event()
        is_alone = isinstance(self._layer, InMemoryChannelLayer)
        self.work = [] if is_alone else [self.send_a_batch, self.listen]

    def pass_on(self, news: Sequence[Change]) -> None:
        if self.work:
            self._waiting.extend(news)
            self._wanted.set()

    async def send_a_batch(self) -> None:
        await self._wanted.wait()
        self._wanted.clear()
        message = {
            "type": "news",
            "from": self._name,
            "news": json.dumps([(type(one).__name__, one) for one in self._waiting]),
        }
        self._waiting.clear()
        await self._layer.group_send(GROUP, message)
        await asyncio.sleep(SEND_EVERY)

    async def listen(self) -> None:
        channel = await self._layer.new_channel()
        try:
            await self._layer.group_add(GROUP, channel)
            async with asyncio.timeout(RENEW_EVERY):
                while True:
                    message = await self._layer.receive(channel)
                    if message["from"] != self._name:
                        self._hear(
                            [_TYPES[name](*item) for name, item in json.loads(message["news"])]
                        )
        except TimeoutError:
            pass
        finally:
            await self._layer.group_discard(GROUP, channel)

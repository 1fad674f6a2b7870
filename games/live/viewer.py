"""The sending side of a socket."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any

from accounts.clients import Client
from emperor_site.common.json_data import Json
from games.races import visibility
from games.races.state import GameState

from .messages import TOO_MUCH

MAX_UNSENT_BYTES = 4 * 1024 * 1024
MAX_SILENCE = 8  # seconds, for a client that pings


class Viewer:
    """Queues frames, so that a room never waits for a slow socket, and closes one that lags."""

    def __init__(self, client: Client, site_url: str) -> None:
        self.client = client
        self.user_id = client.user_id
        self.site_url = site_url
        self.game: GameState | None = None  # the newest that it was sent of its own
        self.looks_at: frozenset[str] | None = None  # whose boards it wants, once it has said
        self.takes_the_start_as_changes = False  # from a heat or a final, in place of a snapshot
        self.fields: Json = {}  # the newest that it was sent of a feed
        self.takes_chat_frames = False  # from a feed, in place of the whole of its `chat`
        self.takes_changed_rows = False  # from a feed, in place of a whole list of players
        self.takes_short_lists = False  # from a feed, which then picks the rows that concern it
        self.heard_at: float | None = None  # kept from its first ping on
        self.close_code = 0
        self._frames: deque[str] = deque()
        self._unsent = 0
        self._wanted = asyncio.Event()

    @property
    def is_present(self) -> bool:
        """A link can die with no close. Pings show that long before the transport notices."""
        return self.heard_at is None or time.monotonic() - self.heard_at < MAX_SILENCE

    def show_game(self, game: GameState | None) -> Json | None:
        """Its own game, for a frame. A socket is never sent an older one than it has."""
        if game and game.is_newer_than(self.game):
            self.game = game
        return self.game and visibility.game(self.game)

    def send(self, frame: str) -> None:
        if self.close_code:
            return
        self._frames.append(frame)
        self._unsent += len(frame)
        if self._unsent > MAX_UNSENT_BYTES:
            self._frames.clear()
            self.close(TOO_MUCH)
        self._wanted.set()

    def close(self, code: int) -> None:
        """Close the socket, after the frames that are queued."""
        self.close_code = self.close_code or code
        self._wanted.set()

    async def deliver(self, send: Callable[[Any], Awaitable[None]]) -> None:
        """Write to the socket until it is to be closed."""
        while not self.close_code or self._frames:
            await self._wanted.wait()
            self._wanted.clear()
            while self._frames:
                frame = self._frames.popleft()
                self._unsent -= len(frame)
                await send({"type": "websocket.send", "text": frame})
        await send({"type": "websocket.close", "code": self.close_code})

"""The sending side of a socket. A frame is encoded once for all the viewers who get the same."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from functools import cached_property
from typing import Any

from emperor_site.common.json_data import Json
from games.races import visibility
from games.races.state import GameState, RaceState
from games.races.visibility import Sight

from .messages import TOO_MUCH, encode

MAX_UNSENT_BYTES = 4 * 1024 * 1024
MAX_SILENCE = 8  # seconds, for a client that pings


class Viewer:
    """Queues frames, so that a room never waits for a slow socket, and closes one that lags."""

    def __init__(self, user_id: int | None, site_url: str) -> None:
        self.user_id = user_id
        self.site_url = site_url
        self.game: GameState | None = None  # the newest that it was sent of its own
        self.is_moving = False  # while it is, acks will bring its game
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


class Picture:
    """What viewers are shown of one state of a race. Parts that nobody asks for are not built."""

    def __init__(self, state: RaceState) -> None:
        self.state = state
        self._boards: dict[Sight, dict[str, Json]] = {}

    @cached_property
    def rows(self) -> dict[str, Json]:
        return {row["player"]: row for row in visibility.standings(self.state)}

    def boards(self, sight: Sight) -> dict[str, Json]:
        if sight not in self._boards:
            self._boards[sight] = visibility.boards(self.state, sight)
        return self._boards[sight]


class Snapshots:
    def __init__(self, picture: Picture) -> None:
        self._state = picture.state
        self._for_spectators: dict[tuple[str, bool], str] = {}

    def frames_for(self, viewer: Viewer) -> list[str]:
        state = self._state
        if seat := state.seat_of(viewer.user_id):
            # An ack may have brought a newer game than the room has heard of.
            return [self._encode(viewer, game=viewer.show_game(state.game_of(seat)))]
        kind = viewer.site_url, state.is_sealed_to(viewer.user_id)
        if kind not in self._for_spectators:
            self._for_spectators[kind] = self._encode(viewer)
        return [self._for_spectators[kind]]

    def _encode(self, viewer: Viewer, **own: object) -> str:
        snapshot = visibility.snapshot(self._state, viewer.user_id, viewer.site_url)
        return encode("snapshot", **snapshot | own)


class Differences:
    """Between two pictures of one version of a race: moves, who is away, and what features add."""

    def __init__(self, before: Picture, after: Picture) -> None:
        self._before, self._after = before, after
        self._rows = list(_changed(before.rows, after.rows).values())
        self._shared: dict[tuple[Sight, bool], list[str]] = {}
        self._for_visitors: list[str] | None = None

    def frames_for(self, viewer: Viewer) -> list[str]:
        state, user_id = self._after.state, viewer.user_id
        if user_id is None and self._for_visitors is not None:
            return self._for_visitors
        kind = visibility.sight(state, user_id), visibility.hears_asides(state, user_id)
        own = state.game_of(state.seat_of(user_id))
        if own and not viewer.is_moving and own.is_newer_than(viewer.game):
            return self._encode(*kind, game=viewer.show_game(own))
        if kind not in self._shared:
            self._shared[kind] = self._encode(*kind)
        if user_id is None:
            self._for_visitors = self._shared[kind]
        return self._shared[kind]

    def _encode(self, sight: Sight, with_asides: bool, **own: object) -> list[str]:
        before, after, frames = self._before, self._after, []
        if self._rows or own:
            boards = _changed(before.boards(sight), after.boards(sight))
            frames.append(encode("progress", standings=self._rows, boards=boards, **own))
        for kind, fields in visibility.feature_frames(before.state, after.state, with_asides):
            frames.append(encode(kind, **fields))
        if before.state.away != after.state.away:
            frames.append(encode("presence", away=after.state.away))
        return frames


def _changed(before: dict[str, Json], after: dict[str, Json]) -> dict[str, Json]:
    return {key: value for key, value in after.items() if value != before.get(key)}

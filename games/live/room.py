"""How sockets follow anything: a race, an event or an inbox.

A room holds one worker's copy of that thing. A change notice makes it stale, and so does the hub's
periodic check of versions, in case a notice was lost. The room then reloads, and sends each of
its viewers what has changed.
"""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from contextlib import nullcontext
from typing import Any, ClassVar

from emperor_site.common.refusals import NotFound
from games.background.tasks import supervise
from games.models import Race
from games.races.changes import Change

from .messages import NOT_FOUND
from .viewer import Viewer


class Room(ABC):
    kind: ClassVar[str]  # limits count each kind of socket for itself
    race_codes: frozenset[str] = frozenset()  # of races whose changes make this room stale too
    missed_a_notice = False  # until the hub has asked the other workers for notices again
    reads_in_batches: ClassVar = False  # with the others of its kind, and so without `read_lock`

    def __init__(self, key: str, read_lock: asyncio.Lock) -> None:
        """Rooms share `read_lock`. So a read begins late, and serves all who came meanwhile."""
        self.key = key
        self.viewers: set[Viewer] = set()
        self.sockets = 0  # with those that still wait for their snapshot
        self._read_lock, self._loading = read_lock, asyncio.Lock()
        self._loads_begun = self._last_load_done = 0
        self._is_stale = False
        self._changed = asyncio.Event()
        self._quiet_until = 0.0
        self.task = supervise(self._publish_changes)

    @classmethod
    def key_for(cls, user_id: int | None, **route: str) -> str:
        """Of what a socket asks for. It may raise a refusal."""
        return Race.tidy_code(route["code"])

    @classmethod
    @abstractmethod
    def read_versions(cls, keys: Collection[str]) -> Mapping[str, Any]:
        """For each key that exists, a value that changes when the thing does. It must be cheap."""

    @abstractmethod
    def compare(self, versions: Any) -> None:
        """Note a missed notice if the database is ahead. `versions` is None if it is gone."""

    @abstractmethod
    async def read(self) -> Any:
        """From the database. It may raise `NotFound`."""

    @abstractmethod
    async def keep(self, loaded: Any) -> None:
        """Make what `read` returned the room's copy."""

    @abstractmethod
    async def publish(self) -> None:
        """Send the viewers what has changed since the last call."""

    @abstractmethod
    def snapshot_for(self, viewer: Viewer) -> str:
        """A frame with the whole of the room's copy. Later changes are counted from it."""

    @property
    def pause(self) -> float:
        """Seconds from one publishing to the next, in which changes gather to share a frame."""
        return 0.3

    @classmethod  # noqa: B027
    async def record_presence(cls, rooms: Collection["Room"]) -> None:
        """Called every few seconds, with the worker's rooms of all kinds."""

    def close(self) -> None:
        self.task.cancel()
        del self.task  # it refers to this room, which would then wait for a full garbage collection

    def present_users(self) -> set[int]:
        return {viewer.user_id for viewer in self.viewers if viewer.user_id and viewer.is_present}

    def receive(self, change: Change) -> None:
        self.mark_stale()

    def mark_stale(self) -> None:
        self._is_stale = True
        self._changed.set()

    def note_missed_notice(self) -> None:
        """The check of versions has found the database ahead."""
        self.missed_a_notice |= not (self._is_stale or self._loading.locked())
        self.mark_stale()

    async def show(self, viewer: Viewer) -> None:
        """Send a viewer a fresh snapshot, and from then on every change."""
        if viewer in self.viewers or not await self._is_up_to_date():
            await self._reload()
            self._changed.set()  # for the others
        # Nothing below waits, so no change can fall between the snapshot and what follows it.
        self.viewers.discard(viewer)
        viewer.send(self.snapshot_for(viewer))
        self.viewers.add(viewer)

    async def _publish_changes(self) -> None:
        await self._changed.wait()
        await self._wait_out_the_pause()
        self._changed.clear()
        try:
            await self._refresh()
        except NotFound:  # an admin deleted it
            for viewer in self.viewers:
                viewer.close(NOT_FOUND)
            return
        self._quiet_until = time.monotonic() + self.pause
        if self.viewers:
            await self.publish()

    async def _wait_out_the_pause(self) -> None:
        if (pause := self._quiet_until - time.monotonic()) > 0:
            await asyncio.sleep(pause)

    async def _refresh(self) -> None:
        if self._is_stale:
            await self._reload()

    async def _is_up_to_date(self) -> bool:
        if self._is_stale:  # so that a crowd of new sockets shares one read
            await self._wait_out_the_pause()
        async with self._loading:
            return bool(self._last_load_done) and not self._is_stale

    async def _reload(self) -> None:
        """Unless a read that began after this call has done it for us."""
        begun_before = self._loads_begun
        async with self._loading:
            if self._last_load_done > begun_before:
                return
            try:
                async with nullcontext() if self.reads_in_batches else self._read_lock:
                    self._loads_begun += 1
                    self._is_stale = False
                    loaded = await self.read()
                await self.keep(loaded)
            except BaseException:
                self.mark_stale()
                raise
            self._last_load_done = self._loads_begun

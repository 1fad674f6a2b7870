"""Rooms whose sockets only listen. They get all of the fields once, and then those that change."""

import asyncio
from abc import abstractmethod
from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import ClassVar

from emperor_site.common import steady
from emperor_site.common.json_data import Json, moment
from emperor_site.common.refusals import NotFound
from games.races.visibility import chat_changes

from .messages import NOT_FOUND, encode
from .room import Room
from .viewer import Viewer

# Viewers whose changed fields are the very same objects share a frame.
FieldsFor = Callable[[Viewer], Json]
VIEWERS_AT_ONCE, BETWEEN_VIEWERS = 25, 0.03  # seconds


class Feed(Room):
    """A feature's subclass has a `kind`, `read_versions` and `read`, and a route."""

    player_lists: ClassVar[tuple[str, ...]] = ()  # the fields whose rows can be sent singly
    _versions: object = None
    _fields_for: FieldsFor
    _published: FieldsFor | None = None

    @abstractmethod
    async def read(self) -> tuple[object, FieldsFor]:
        """Its versions, and then its fields, so that a change between the two reads is noticed.

        The function that gives the fields must make no query.
        """

    async def keep(self, loaded: tuple[object, FieldsFor]) -> None:
        self._versions, self._fields_for = loaded

    def compare(self, versions: object) -> None:
        if versions != self._versions:
            self.note_missed_notice()

    async def show(self, viewer: Viewer) -> None:
        try:
            await super().show(viewer)
        except NotFound:  # unlike a race's socket, a feed's gets no error frame first
            viewer.close(NOT_FOUND)

    def snapshot_for(self, viewer: Viewer) -> str:
        viewer.fields = self._fields_for(viewer)
        return encode("snapshot", now=moment(steady.now()), **viewer.fields)

    async def publish(self) -> None:
        """To a few at a time, so that neither the frames nor what they set off hold up a move."""
        if self._published is self._fields_for:
            return
        self._published, differences = self._fields_for, _Differences(self.player_lists)
        for count, viewer in enumerate(list(self.viewers), start=1):
            old, viewer.fields = viewer.fields, self._fields_for(viewer)
            for frame in differences.frames_for(viewer, old, viewer.fields):
                viewer.send(frame)
            if count % VIEWERS_AT_ONCE == 0:
                await asyncio.sleep(BETWEEN_VIEWERS)


class _Differences:
    """Each pair of values is compared once, and each frame encoded once, by their identity."""

    def __init__(self, player_lists: tuple[str, ...]) -> None:
        self._player_lists = player_lists
        self._differs: dict[tuple[int, int], bool] = {}
        self._frames: dict[object, str] = {}
        self._seen: list[Json] = []  # keeps every value alive, so that no id is used twice

    def frames_for(self, viewer: Viewer, old: Json, new: Json) -> Iterator[str]:
        self._seen += old, new
        replaced = (name for name in new if new[name] is not old[name])
        changed = {name: new[name] for name in replaced if self._differ(old[name], new[name])}
        chat = changed.pop("chat", None) if viewer.takes_chat_frames else None
        if viewer.takes_changed_rows and (rows := self._changed_rows(old, changed)):
            changed = {name: changed[name] for name in changed.keys() - rows.keys()}
            yield encode("changes", **changed, rows=rows)
        elif changed:
            if (key := tuple((name, id(new[name])) for name in changed)) not in self._frames:
                self._frames[key] = encode("changes", **changed)
            yield self._frames[key]
        if chat is not None:
            if (pair := (id(old["chat"]), id(chat))) not in self._frames:
                self._frames[pair] = encode("chat", **chat_changes(old["chat"], chat))
            yield self._frames[pair]

    def _differ(self, old: object, new: object) -> bool:
        if (pair := (id(old), id(new))) not in self._differs:
            self._differs[pair] = old != new
        return self._differs[pair]

    def _changed_rows(self, before: Json, changed: Json) -> Json:
        """The new and changed rows of each list that has lost none and kept its order."""
        return {
            name: [row for row, old in zip_longest(changed[name], before[name]) if row != old]
            for name in changed.keys() & self._player_lists
            if _players(changed[name][: len(before[name])]) == _players(before[name])
        }


def _players(rows: list[Json]) -> list[str]:
    return [row["player"] for row in rows]

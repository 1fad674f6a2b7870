"""Rooms whose sockets only listen. They get all of the fields once, and then those that change."""

from abc import abstractmethod
from collections.abc import Callable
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


class Feed(Room):
    """A feature's subclass has a `kind`, `read_versions` and `read`, and a route."""

    player_lists: ClassVar[tuple[str, ...]] = ()  # the fields whose rows can be sent singly
    _versions: object = None
    _loaded: FieldsFor
    _published: FieldsFor

    @abstractmethod
    async def read(self) -> tuple[object, FieldsFor]:
        """Its versions, and then its fields, so that a change between the two reads is noticed.

        The function that gives the fields must make no query.
        """

    async def keep(self, loaded: tuple[object, FieldsFor]) -> None:
        self._versions, self._loaded = loaded

    def compare(self, versions: object) -> None:
        if versions != self._versions:
            self.note_missed_notice()

    async def show(self, viewer: Viewer) -> None:
        try:
            await super().show(viewer)
        except NotFound:  # unlike a race's socket, a feed's gets no error frame first
            viewer.close(NOT_FOUND)

    def snapshot_for(self, viewer: Viewer) -> str:
        return encode("snapshot", now=moment(steady.now()), **self._published(viewer))

    def publish(self) -> None:
        if self.viewers and self._published is not self._loaded:
            self._send_changes(self._published, self._loaded)
        self._published = self._loaded

    def _send_changes(self, before: FieldsFor, after: FieldsFor) -> None:
        """Each pair of values is compared once, and each frame encoded once, by their identity."""
        differs: dict[tuple[int, int], bool] = {}
        frames: dict[object, str] = {}

        def is_changed(old: object, new: object) -> bool:
            if (pair := (id(old), id(new))) not in differs:
                differs[pair] = old != new
            return differs[pair]

        # The list keeps every value alive, so that no id is used twice.
        views = [(one, before(one), after(one)) for one in self.viewers]
        for viewer, old, new in views:
            replaced = (name for name in new if new[name] is not old[name])
            changed = {name: new[name] for name in replaced if is_changed(old[name], new[name])}
            chat = changed.pop("chat", None) if viewer.takes_chat_frames else None
            if viewer.takes_changed_rows and (rows := self._changed_rows(old, changed)):
                changed = {name: changed[name] for name in changed.keys() - rows.keys()}
                viewer.send(encode("changes", **changed, rows=rows))
            elif changed:
                key = tuple((name, id(value)) for name, value in changed.items())
                viewer.send(frames.get(key) or frames.setdefault(key, encode("changes", **changed)))
            if chat is not None:
                if (pair := (id(old["chat"]), id(chat))) not in frames:
                    frames[pair] = encode("chat", **chat_changes(old["chat"], chat))
                viewer.send(frames[pair])

    def _changed_rows(self, before: Json, changed: Json) -> Json:
        """The new and changed rows of each list that has lost none and kept its order."""
        return {
            name: [row for row, old in zip_longest(changed[name], before[name]) if row != old]
            for name in changed.keys() & self.player_lists
            if _players(changed[name][: len(before[name])]) == _players(before[name])
        }


def _players(rows: list[Json]) -> list[str]:
    return [row["player"] for row in rows]

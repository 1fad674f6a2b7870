"""Things other than races that a socket can follow, such as an event. It only listens.

A socket gets all of the fields once, and from then on those that change. As with a race, news makes
that prompt, and a look at the database makes up for news that was lost.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Set
from contextlib import contextmanager
from typing import NamedTuple

from emperor_site.common import steady
from emperor_site.common.json_data import Json, moment
from emperor_site.common.threads import DatabaseThread
from games.background.tasks import supervise
from games.models import Race
from games.races.changes import Change, FeedChanged, MovesMade

from .messages import NOT_FOUND, encode
from .room import Room
from .viewer import Viewer, users_present

PAUSE = 0.3  # seconds, in which changes gather


class Reading(NamedTuple):
    # By a user's id. Readers whose changes are the very same objects share a frame.
    fields_for: Callable[[int | None], Json]
    race: str = ""  # the code of a race whose changes are its changes too


class Source:
    """A feature's `feeds.py` has one, as `SOURCE`. Each of its things has a key."""

    name: str
    route: str  # under ws/v1/

    def key_for(self, user_id: int | None, **route: str) -> str:
        """Or a refusal."""
        raise NotImplementedError

    def pulses(self, keys: Collection[str]) -> Mapping[str, object]:
        """For each that exists, a value that changes when it does. This is asked often."""
        raise NotImplementedError

    def read(self, key: str) -> Reading:
        raise NotImplementedError

    def key_of_race(self, race: Race) -> str | None:
        """Whoever has this race open counts as there for that key. It cannot query."""
        return None

    def note_presence(self, users: Mapping[str, Set[int]]) -> None:
        """Who is there, by key."""


class Feed:
    """One thing in one process, and its sockets."""

    def __init__(
        self, source: Source, key: str, thread: DatabaseThread, turn: asyncio.Lock
    ) -> None:
        self._source, self._key, self._thread, self._turn = source, key, thread, turn
        self.shown: dict[Viewer, Json] = {}  # what each has
        self._reading: Reading | None = None
        self._pulse: object = None
        self._stale = True
        self._wanted = asyncio.Event()
        self.task = supervise(self._pass_on_changes)

    def show(self, viewer: Viewer) -> None:
        self.shown[viewer] = {}
        self._wanted.set()

    def hear(self, codes: Set[str]) -> None:
        race = self._reading and self._reading.race
        if f"{self._source.name}:{self._key}" in codes or race in codes:
            self._mark_stale()

    def compare(self, pulse: object) -> None:
        if pulse != self._pulse:
            self._mark_stale()

    def _mark_stale(self) -> None:
        self._stale = True
        self._wanted.set()

    async def _pass_on_changes(self) -> None:
        await self._wanted.wait()
        self._wanted.clear()
        if self._stale:
            try:
                async with self._turn:
                    self._stale = False
                    self._pulse, self._reading = await self._thread.run(self._read)
            except BaseException:
                self._mark_stale()
                raise
        self._publish()
        await asyncio.sleep(PAUSE)

    def _read(self) -> tuple[object, Reading | None]:
        """The pulse comes first, so that a change between the two is noticed."""
        pulse = self._source.pulses([self._key]).get(self._key)
        return pulse, None if pulse is None else self._source.read(self._key)

    def _publish(self) -> None:
        frames = _Frames()
        for viewer, before in list(self.shown.items()):
            if self._reading is None:
                viewer.close(NOT_FOUND)
                continue
            self.shown[viewer] = after = self._reading.fields_for(viewer.user_id)
            if frame := frames.between(before, after):
                viewer.send(frame)


class _Frames:
    """Of one publishing. It compares and encodes once for all readers, by the values' identity."""

    def __init__(self) -> None:
        self._differs: dict[tuple[int, int], bool] = {}
        self._encoded: dict[object, str] = {}

    def between(self, before: Json, after: Json) -> str:
        changed = {
            name: value
            for name, value in after.items()
            if not before or self._is_changed(before[name], value)
        }
        key = (bool(before), *((name, id(value)) for name, value in changed.items()))
        if changed and key not in self._encoded:
            self._encoded[key] = (
                encode("changes", **changed)
                if before
                else encode("snapshot", now=moment(steady.now()), **changed)
            )
        return self._encoded.get(key, "")

    def _is_changed(self, old: object, new: object) -> bool:
        if (pair := (id(old), id(new))) not in self._differs:
            self._differs[pair] = old != new
        return self._differs[pair]


class Feeds:
    """All of one process."""

    def __init__(self, thread: DatabaseThread, turn: asyncio.Lock, sources: list[Source]) -> None:
        self._thread, self._turn = thread, turn
        self._feeds: dict[Source, dict[str, Feed]] = {source: {} for source in sources}

    @contextmanager
    def followed(self, source: Source, key: str, viewer: Viewer) -> Iterator[None]:
        feeds = self._feeds[source]
        if key not in feeds:
            feeds[key] = Feed(source, key, self._thread, self._turn)
        feeds[key].show(viewer)
        try:
            yield
        finally:
            del feeds[key].shown[viewer]
            if not feeds[key].shown:
                feeds.pop(key).task.cancel()

    def hear(self, items: Iterable[Change]) -> None:
        codes = {
            ":".join(item) if isinstance(item, FeedChanged) else item.code
            for item in items
            if not isinstance(item, MovesMade)
        }
        if codes:
            for feed in self._all():
                feed.hear(codes)

    async def check(self) -> None:
        for source, feeds in self._feeds.items():
            if asked := dict(feeds):
                found = await self._thread.run(source.pulses, asked.keys())
                for key, feed in asked.items():
                    feed.compare(found.get(key))

    async def keep_presence(self, rooms: Collection[Room], thread: DatabaseThread) -> None:
        for source, feeds in self._feeds.items():
            there = defaultdict(set, {key: users_present(one.shown) for key, one in feeds.items()})
            for room in rooms:
                if key := room.race and source.key_of_race(room.race):
                    there[key] |= room.present_users()
            if there:
                await thread.run(source.note_presence, there)

    def _all(self) -> list[Feed]:
        return [feed for feeds in self._feeds.values() for feed in feeds.values()]

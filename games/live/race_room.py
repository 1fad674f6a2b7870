"""A race's room. It applies moves from their notices, and reloads for any other change.

Of a new chat message, and of a heat's start or a game's end in it, it reloads only that part.
"""

import asyncio
import math
import time
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from emperor_site.common import outages, steady
from emperor_site.common.batches import BatchedRead
from emperor_site.common.refusals import DATABASE_FAULTS, NoSuchRace
from emperor_site.common.threads import shared_thread
from games.models import RaceStatus, Seat, Socket
from games.races import visibility
from games.races.accesses import announce_access, announce_if_running
from games.races.changes import Change, ChatChanged, MovesMade, RaceChanged
from games.races.countdown import note_sockets_opened
from games.races.locking import advance
from games.races.logs import cached_play, remember
from games.races.reading import (
    load_race,
    with_ended_games,
    with_more_boards,
    with_new_chat,
    with_started_games,
)
from games.races.seating import check_on_host, update_seen_at
from games.races.state import RaceState

from .frames import Differences, SnapshotCache, only
from .messages import encode
from .race_versions import RaceVersions, versions_of
from .room import Room
from .viewer import Viewer

REPLAYED_AT_ONCE = 2000  # moves that no cache has
FRESH_SECONDS = 5
# Seconds that a room gives it, before it reloads instead. A heat gives it longer, or in a busy
# worker the reloads would make the next notices later still.
NOTICE_ON_ITS_WAY = 0.25
LARGE_AUDIENCE = 50
# Seconds. A heat's players follow the whole field on the event's socket, and need little of this.
HEAT_PAUSE, HEAT_MOVES_EVERY = 2, 3
_BEFORE_THE_START = (RaceStatus.LOBBY, RaceStatus.COUNTDOWN)
_versions = BatchedRead(versions_of)


class RaceRoom(Room):
    kind = "race"
    state: RaceState | None = None
    _published: SnapshotCache | None = None
    _loaded_at = _moves_due_at = -math.inf
    _has_new_chat = False
    _arrived: frozenset[int] = frozenset()  # the seats whose sockets it has recorded

    def __init__(self, key: str, read_lock: asyncio.Lock) -> None:
        super().__init__(key, read_lock)
        self._ended_games: dict[int, int] = {}  # their ids by version, until they are reloaded

    @property
    def pause(self) -> float:
        if self.state and self.state.race.is_heat and self.state.race.status == RaceStatus.RUNNING:
            return HEAT_PAUSE
        return 0.25 if len(self.viewers) >= LARGE_AUDIENCE else 0.1

    def receive(self, change: Change) -> None:
        match self.state, change:
            case RaceState(race=race), ChatChanged(chat_version=version):
                self._has_new_chat |= version > race.chat_version
                self._changed.set()
            case RaceState(race=race), RaceChanged(version=version) if version <= race.version:
                pass
            case RaceState(race=race), RaceChanged(_, version, int(game_id)) if race.is_heat:
                self._ended_games[version] = game_id
                self._changed.set()
            case RaceState(race=race) as state, MovesMade() as made if (
                made.version <= race.version or race.is_heat
            ):
                self._apply(made, state)
            case _:
                self.mark_stale()

    def _apply(self, made: MovesMade, state: RaceState) -> None:
        game = state.games.get(made.game_id)
        if game is None or made.seq > game.seq:  # a notice was lost, or is still on its way
            self.mark_stale()
        elif new_moves := made.moves[game.seq - made.seq :]:
            seq = game.seq + len(new_moves)
            play = cached_play(state.race, made.game_id, seq)
            if play is None or play.seq < seq:  # another worker judged them
                play = game.play.replay(new_moves)
                remember(state.race, made.game_id, play)  # or a reload would read them again
            self.state = state.with_play(made.game_id, play, made.moved_by)
            if state.race.is_heat:
                self._publish_moves_later()
            else:
                self._changed.set()

    def _publish_moves_later(self) -> None:
        loop = asyncio.get_running_loop()
        if self._moves_due_at <= loop.time():
            self._moves_due_at = loop.time() + HEAT_MOVES_EVERY
            loop.call_at(self._moves_due_at, self._changed.set)

    @classmethod
    def read_versions(cls, keys: Collection[str]) -> dict[str, RaceVersions]:
        return versions_of(keys)

    def compare(self, versions: RaceVersions | None) -> None:
        def reload_if_still_behind() -> None:
            if self._is_behind(versions):
                self.note_missed_notice()

        self._update_away(versions)
        if self._is_behind(versions):
            patience = max(NOTICE_ON_ITS_WAY, self.pause)
            asyncio.get_running_loop().call_later(patience, reload_if_still_behind)

    def _is_behind(self, versions: RaceVersions | None) -> bool:
        if self.state is None:
            return False
        return versions is None or versions.are_ahead_of(self.state, self._ended_games)

    def _update_away(self, versions: RaceVersions | None) -> None:
        """Without reading the race again, since a crowd may come or go at once."""
        state = self.state
        if versions and state and versions.version == state.race.version and not state.race.is_over:
            away = [seat.player for seat in state.seats if seat.player in versions.away]
            if away != state.away:
                self.state = replace(state, away=away)
                self._changed.set()

    async def _is_up_to_date(self) -> bool:
        """Sockets come in crowds, and the versions cost a twentieth of reading the race again."""
        async with self._loading:
            if time.monotonic() - self._loaded_at > FRESH_SECONDS:
                return False
        versions = await _versions.get(self.key)
        self._update_away(versions)
        assert self.state
        race = self.state.race
        is_changing = (
            self._is_stale or self._has_new_chat or self._ended_games or self._loading.locked()
        )
        # Always reload a daily race: finishing another can unlock it, and changes no version here.
        may_have_changed = race.is_open_daily or race.is_due(steady.now())
        return not (is_changing or self._is_behind(versions) or may_have_changed)

    async def read(self) -> RaceState:
        return await shared_thread.run(self._load)

    def _load(self) -> RaceState:
        """All rooms share one thread, so it waits for no lock, and replays only so many moves."""
        state = self._started_heat() or load_race(self.key)
        if state.race.is_due(steady.now()):
            try:
                advance(self.key, skip_locked=True)
            except DATABASE_FAULTS as fault:
                if not outages.is_a_lock(fault):
                    raise
            state = load_race(self.key)
        return with_more_boards(state, REPLAYED_AT_ONCE)

    def _started_heat(self) -> RaceState | None:
        """A round's heats start at one instant, and the last would wait for all others' reloads."""
        if self.state and self.state.race.is_heat and self.state.race.status in _BEFORE_THE_START:
            return with_started_games(self.state)
        return None

    async def keep(self, loaded: RaceState) -> None:
        while not loaded.has_all_boards:
            loaded = await shared_thread.run(with_more_boards, loaded, REPLAYED_AT_ONCE)
        for pk, game in self.state.games.items() if self.state else ():
            if game.seq > loaded.games[pk].seq:  # its notice came while we were reading
                loaded = loaded.with_play(pk, game.play, game.moved_by)
        self.state, self._loaded_at = loaded, time.monotonic()
        ended, version = self._ended_games.items(), loaded.race.version
        self._ended_games = {new: game_id for new, game_id in ended if new > version}

    async def _refresh(self) -> None:
        if self._ended_games and not self._is_stale:
            await self._reload_ended_games()
        has_new_chat, self._has_new_chat = self._has_new_chat, False
        if has_new_chat and not self._is_stale:
            await self._reload_chat()
        await super()._refresh()

    async def _reload_ended_games(self) -> None:
        async with self._loading:
            assert self.state
            ended = dict(self._ended_games)
            try:
                await self.keep(await shared_thread.run(with_ended_games, self.state, ended))
            except DATABASE_FAULTS:  # a full reload tries again, and reports it
                self.mark_stale()

    async def _reload_chat(self) -> None:
        async with self._loading:
            assert self.state
            state = None
            with suppress(*DATABASE_FAULTS):
                state = await shared_thread.run(with_new_chat, self.state)
            if state:
                self.state = replace(state, games=self.state.games)  # moves came meanwhile
            else:
                self.mark_stale()

    async def publish(self) -> None:
        self._send_changes()

    def _send_changes(self) -> None:
        assert self.state
        before = self._published
        if before and before.state is self.state:
            return
        self._published = after = SnapshotCache(self.state, before)
        if before and self.viewers:
            if before.state.race.status in _BEFORE_THE_START and after.state.games:
                announce_access(self.key, [viewer.client for viewer in self.viewers])
            differences = Differences(before, after)
            for viewer in self.viewers:
                frames = differences if differences.suffice_for(viewer) else after
                for frame in frames.frames_for(viewer):
                    viewer.send(frame)

    async def show(self, viewer: Viewer) -> None:
        await super().show(viewer)
        assert self.state
        announce_if_running(self.state.race, viewer.client)

    def snapshot_for(self, viewer: Viewer) -> str:
        self._send_changes()
        assert self._published
        return self._published.frames_for(viewer)[0]

    def look(self, viewer: Viewer, players: frozenset[str]) -> None:
        """Send a viewer the whole of these boards, and from then on only their changes."""
        assert self._published
        boards = self._published.boards(visibility.sight(self._published.state, viewer.user_id))
        known, viewer.looks_at = viewer.looks_at or frozenset(), players
        viewer.send(encode("changes", standings=[], boards=only(boards, players - known)))

    @classmethod
    async def record_arrivals(cls, rooms: Collection[Room]) -> None:
        """Note whose sockets have opened, so that no countdown waits for them."""
        new = {one: seats for one in rooms if isinstance(one, cls) and (seats := one._arrivals())}
        if new:
            noted = await shared_thread.run(note_sockets_opened, set().union(*new.values()))
            for room, seats in new.items():
                room._arrived |= seats & noted

    def _arrivals(self) -> set[int]:
        if not self.state or self.state.race.status not in _BEFORE_THE_START:
            return set()
        here = self.present_users()
        seats = (seat for seat in self.state.seats if seat.user_id in here)
        return {seat.pk for seat in seats if seat.socket != Socket.OPENED} - self._arrived

    @classmethod
    async def record_presence(cls, rooms: Collection[Room]) -> None:
        """Note who is at their seat, and replace hosts who have been away for long."""
        races = [(one, one.state) for one in rooms if isinstance(one, RaceRoom) and one.state]
        seats = []
        for room, state in races:
            here = set() if state.race.is_over else room.present_users()
            seats += [seat.pk for seat in state.seats if seat.user_id in here]
        if seats:
            await shared_thread.run(update_seen_at, Seat.objects.filter(pk__in=seats))
        for room, state in races:
            if _misses_its_host(state):
                with suppress(NoSuchRace, *DATABASE_FAULTS):  # it may be locked, and is asked again
                    await shared_thread.run_once(check_on_host, room.key)


def _misses_its_host(state: RaceState) -> bool:
    """Whether the host of a lobby is away while another player is there."""
    if state.race.status != RaceStatus.LOBBY or state.race.hostless:
        return False
    here = [seat for seat in state.seats if seat.is_person and seat.player not in state.away]
    return bool(here) and state.seat_of(state.race.host_id) not in here

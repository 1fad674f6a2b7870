"""One race in one process: its state, kept up to date by news, and the sockets that watch it."""

import asyncio
import math
import time
from contextlib import suppress
from dataclasses import replace

from emperor_site.common import outages, steady
from emperor_site.common.refusals import DATABASE_FAULTS, NoSuchRace
from emperor_site.common.threads import DatabaseThread
from games.models import Race, RaceStatus
from games.races import visibility
from games.races.changes import ChatChanged, MovesMade, RaceChanged
from games.races.locking import advance
from games.races.logs import cached_play
from games.races.reading import load_race, with_more_boards, with_new_chat
from games.races.state import GameState, RaceState

from .frames import Differences, Picture, only
from .messages import NOT_FOUND, encode
from .pulses import Pulse, pulses
from .viewer import Viewer, users_present

REPLAYED_AT_ONCE = 2000  # moves that no cache has
FRESH_SECONDS = 5
LARGE_AUDIENCE = 50
PAUSE, PAUSE_FOR_LARGE_AUDIENCE = 0.1, 0.25


def _begin_reading(code: str) -> RaceState:
    """All rooms share one thread, so it waits for no lock, and does a bounded amount of work."""
    state = load_race(code)
    if state.race.is_due(steady.now()):
        try:
            advance(code, skip_locked=True)
        except DATABASE_FAULTS as fault:
            if not outages.is_a_lock(fault):
                raise
        state = load_race(code)
    return with_more_boards(state, REPLAYED_AT_ONCE)


class Room:
    def __init__(self, code: str, thread: DatabaseThread, turn: asyncio.Lock) -> None:
        """Rooms take turns to read. So a read begins late, and serves all who came meanwhile."""
        self.code = code
        self._thread, self._turn = thread, turn
        self._viewers: set[Viewer] = set()
        self._state: RaceState | None = None
        self._shown: Picture | None = None  # what every viewer has
        self._changed = asyncio.Event()
        self._quiet_until = self._loaded_at = -math.inf
        self._stale = self._has_new_chat = self._is_someone_behind = False
        self._loading = asyncio.Lock()
        self._loads_begun = self._last_load_done = 0

    async def show(self, viewer: Viewer) -> None:
        """Send a viewer a fresh snapshot, and from then on every change."""
        if viewer in self._viewers or not await self._is_up_to_date():
            await self._reload()
        # Nothing below waits, so no change can fall between the snapshot and what follows it.
        self._viewers.discard(viewer)
        [snapshot] = self._publish().frames_for(viewer)
        viewer.send(snapshot)
        self._viewers.add(viewer)

    def look(self, viewer: Viewer, players: frozenset[str]) -> None:
        """Send a viewer the whole of these boards, and from then on only their changes."""
        assert self._shown
        boards = self._shown.boards(visibility.sight(self._shown.state, viewer.user_id))
        known, viewer.looks_at = viewer.looks_at or frozenset(), players
        viewer.send(encode("changes", standings=[], boards=only(boards, players - known)))

    def dismiss(self, viewer: Viewer) -> None:
        self._viewers.discard(viewer)

    def game_of(self, viewer: Viewer) -> GameState | None:
        state = self._state
        return state.game_of(state.seat_of(viewer.user_id)) if state else None

    def catch_up(self, viewer: Viewer) -> None:
        """Send a viewer its own game, if that moved elsewhere while the viewer was moving."""
        if (game := self.game_of(viewer)) and game.is_newer_than(viewer.game):
            self._is_someone_behind = True
            self._changed.set()

    def hear(self, news: RaceChanged | ChatChanged | MovesMade) -> None:
        state = self._state
        if state is None:
            self._mark_stale()
        elif isinstance(news, ChatChanged):
            if news.chat_version > state.race.chat_version:
                self._has_new_chat = True
                self._changed.set()
        elif news.version > state.race.version:
            self._mark_stale()
        elif isinstance(news, MovesMade) and (game := state.games.get(news.game_id)):
            if news.seq > game.seq:  # some news was lost, or is still on its way
                self._mark_stale()
            elif unheard := news.moves[game.seq - news.seq :]:
                seq = game.seq + len(unheard)
                play = cached_play(state.race, news.game_id, seq)
                if play is None or play.seq < seq:  # another worker judged them
                    play = game.play.replay(unheard)
                self._state = state.with_play(news.game_id, play, news.moved_by)
                self._changed.set()

    def compare(self, pulse: Pulse | None) -> None:
        """Catch up if the database has changes that we never heard of, or has lost the race."""
        if self._state and (pulse is None or pulse.is_ahead_of(self._state)):
            self._mark_stale()

    def note_presence(self, pulse: Pulse | None) -> None:
        """Without reading the race again, since a crowd may come or go at once."""
        state = self._state
        if pulse and state and pulse.version == state.race.version and not state.race.is_over:
            away = [seat.player for seat in state.seats if seat.player in pulse.away]
            if away != state.away:
                self._state = replace(state, away=away)
                self._changed.set()

    def present_seats(self) -> list[int]:
        """The ids of the seats whose players are here, in a race that is not over."""
        if self._state is None or self._state.race.is_over:
            return []
        here = self.present_users()
        return [seat.pk for seat in self._state.seats if seat.user_id in here]

    def present_users(self) -> set[int]:
        return users_present(self._viewers)

    @property
    def race(self) -> Race | None:
        return self._state.race if self._state else None

    @property
    def misses_its_host(self) -> bool:
        """Whether the host of the lobby is away while another player is here."""
        state = self._state
        if state is None or state.race.status != RaceStatus.LOBBY or state.race.hostless:
            return False
        host = state.seat_of(state.race.host_id)
        here = [seat for seat in state.seats if seat.is_person and seat.player not in state.away]
        return bool(here) and host not in here

    async def pass_on_changes(self) -> None:
        """Tell the viewers what has changed. Changes that follow soon wait, and share a frame."""
        await self._changed.wait()
        if (pause := self._quiet_until - time.monotonic()) > 0:
            await asyncio.sleep(pause)
        if self._has_new_chat and not self._stale:
            await self._reload_chat()
        if self._stale:
            try:
                await self._reload()
            except NoSuchRace:  # an admin deleted it
                self._changed.clear()
                for viewer in self._viewers:
                    viewer.close(NOT_FOUND)
                return
        if not (self._stale or self._has_new_chat):
            self._changed.clear()
        self._publish()
        large = len(self._viewers) >= LARGE_AUDIENCE
        self._quiet_until = time.monotonic() + (PAUSE_FOR_LARGE_AUDIENCE if large else PAUSE)

    def _mark_stale(self) -> None:
        self._stale = True
        self._changed.set()

    async def _is_up_to_date(self) -> bool:
        """Sockets come in crowds, and a pulse costs a twentieth of reading the race again."""
        async with self._loading:
            if time.monotonic() - self._loaded_at > FRESH_SECONDS:
                return False
        pulse = (await self._thread.run(pulses, [self.code])).get(self.code)
        self.note_presence(pulse)
        self.compare(pulse)
        assert self._state
        race = self._state.race
        is_busy = self._stale or self._has_new_chat or self._loading.locked()
        # Who is past a seal changes in other races, so no pulse of this one shows it.
        return not (is_busy or race.is_sealed or race.is_due(steady.now()))

    async def _reload(self) -> None:
        """Read the race, unless a read that began after this call has done so for us."""
        begun_before = self._loads_begun
        async with self._loading:
            if self._last_load_done > begun_before:
                return
            try:
                async with self._turn:
                    self._loads_begun += 1
                    self._stale = self._has_new_chat = False
                    state = await self._thread.run(_begin_reading, self.code)
                while not state.has_all_boards:
                    state = await self._thread.run(with_more_boards, state, REPLAYED_AT_ONCE)
            except BaseException:
                self._stale = True
                raise
            for pk, game in self._state.games.items() if self._state else ():
                if game.seq > state.games[pk].seq:  # heard of while we were reading
                    state = state.with_play(pk, game.play, game.moved_by)
            self._state, self._last_load_done = state, self._loads_begun
            self._loaded_at = time.monotonic()

    async def _reload_chat(self) -> None:
        async with self._loading:
            assert self._state
            self._has_new_chat, state = False, None
            with suppress(*DATABASE_FAULTS):  # a full reload tries again, and reports it
                state = await self._thread.run(with_new_chat, self._state)
            if state:
                self._state = replace(state, games=self._state.games)  # moves came meanwhile
            else:
                self._mark_stale()

    def _publish(self) -> Picture:
        assert self._state
        before = self._shown
        if before and before.state is self._state and not self._is_someone_behind:
            return before
        self._is_someone_behind = False
        self._shown = after = Picture(self._state, before)
        if before and self._viewers:
            same_version = before.state.race.version == after.state.race.version
            frames = Differences(before, after) if same_version else after
            for viewer in self._viewers:
                for frame in frames.frames_for(viewer):
                    viewer.send(frame)
        return after

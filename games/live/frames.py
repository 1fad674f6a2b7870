"""What viewers are sent of a race. Each part is encoded once, for all who get it."""

from collections.abc import Mapping, Set
from functools import cached_property

from orjson import Fragment

from emperor_site.common.json_data import Json
from games.models import RaceStatus, Seat
from games.races import visibility
from games.races.boards import changes
from games.races.state import RaceState
from games.races.visibility import Reader, Sight

from .messages import encode, fragment
from .viewer import Viewer


class SnapshotCache:
    """What viewers are shown of one state of a race. Parts that nobody asks for are not built."""

    def __init__(self, state: RaceState, before: "SnapshotCache | None" = None) -> None:
        self.state = state
        self._readers: dict[int | None, tuple[Reader, Seat | None]] = {}
        if before and before.state.seats is state.seats:
            rows = visibility.standings_after_moves(state, before.state, before.rows)
            self.rows = {row["player"]: row for row in rows}
            # Moves change nobody's rights. But a daily deal's seal opens with time alone.
            if before.state.race is state.race and not state.race.daily_id:
                self._readers = before._readers
        self._boards: dict[Sight, dict[str, Json]] = {}
        self._encoded: dict[tuple[Sight, Set[str] | None], Fragment] = {}
        self._shared: dict[tuple[Reader, str], dict[str, Fragment]] = {}
        self._snapshots: dict[tuple[Reader, str, Set[str] | None], str] = {}

    @cached_property
    def rows(self) -> dict[str, Json]:
        return {row["player"]: row for row in visibility.standings(self.state)}

    def reader_and_seat(self, user_id: int | None) -> tuple[Reader, Seat | None]:
        if user_id not in self._readers:
            state = self.state
            self._readers[user_id] = visibility.reader(state, user_id), state.seat_of(user_id)
        return self._readers[user_id]

    def boards(self, sight: Sight) -> dict[str, Json]:
        if sight not in self._boards:
            self._boards[sight] = visibility.boards(self.state, sight)
        return self._boards[sight]

    def frames_for(self, viewer: Viewer) -> list[str]:
        """Its snapshot."""
        state, reader = self.state, visibility.reader(self.state, viewer.user_id)
        if seat := state.seat_of(viewer.user_id):
            # An ack may have brought a newer game than the room has.
            own = viewer.show_game(state.game_of(seat))
            return [self._snapshot(reader, viewer, you=seat.player, game=own)]
        if (kind := (reader, viewer.site_url, viewer.looks_at)) not in self._snapshots:
            self._snapshots[kind] = self._snapshot(reader, viewer, you=None, game=None)
        return [self._snapshots[kind]]

    def _snapshot(self, reader: Reader, viewer: Viewer, **own: object) -> str:
        if (kind := (reader, viewer.site_url)) not in self._shared:
            fields = visibility.shared_snapshot(self.state, *kind)
            self._shared[kind] = {name: fragment(value) for name, value in fields.items()}
        if (view := (reader.sight, viewer.looks_at)) not in self._encoded:
            self._encoded[view] = fragment(only(self.boards(reader.sight), viewer.looks_at))
        return encode("snapshot", **own, boards=self._encoded[view], **self._shared[kind])


class Differences:
    """Between two states of a race: its standings and boards, the chat, and who is away."""

    def __init__(self, before: SnapshotCache, after: SnapshotCache) -> None:
        self._before, self._after = before, after
        self._boards: dict[Sight, dict[str, Json]] = {}
        self._views: dict[Reader, tuple[Sight, Json]] = {}
        self._shared: dict[tuple[Reader, Set[str] | None], list[str]] = {}

    def suffice_for(self, viewer: Viewer) -> bool:
        """A new version takes a snapshot. A hall is spared one at the start or a game's end."""
        before, after = self._before, self._after
        if before.state.race.is_sealed_heat != after.state.race.is_sealed_heat:
            return False
        if before.state.race.version == after.state.race.version:
            return True
        if viewer.looks_at is None or not self._has_only_new_statuses:
            return False
        if self._has_started and not viewer.takes_the_start_as_changes:
            return False
        (old, had), (new, has) = (one.reader_and_seat(viewer.user_id) for one in (before, after))
        return had == has and (old == new or self._view_of(old) == self._view_of(new))

    def _view_of(self, reader: Reader) -> tuple[Sight, Json]:
        if reader not in self._views:
            self._views[reader] = reader.sight, visibility.chat(self._before.state, reader)
        return self._views[reader]

    @cached_property
    def _has_started(self) -> bool:
        was, now = self._before.state.race.status, self._after.state.race.status
        return was != now == RaceStatus.RUNNING

    @cached_property
    def _has_only_new_statuses(self) -> bool:
        """Whether it is a heat or a final that runs, with only its status and rows' values new."""
        race = self._after.state.race
        is_for_a_hall = race.round and (race.is_heat or race.round.is_final)
        if not (is_for_a_hall and race.status == RaceStatus.RUNNING and self._rows):
            return False
        old, new = (
            visibility.race_without_standings(one.state, with_private_links=True)
            | {"status": None, "standings": {key: row.keys() for key, row in one.rows.items()}}
            for one in (self._before, self._after)
        )
        return old == new

    @cached_property
    def _rows(self) -> Json:
        return _changed(self._before.rows, self._after.rows)

    def frames_for(self, viewer: Viewer) -> list[str]:
        reader, seat = self._after.reader_and_seat(viewer.user_id)
        if seat and (own := self._after.state.game_of(seat)) and own.is_newer_than(viewer.game):
            return self._encode(reader, viewer.looks_at, game=viewer.show_game(own))
        if (kind := (reader, viewer.looks_at)) not in self._shared:
            self._shared[kind] = self._encode(*kind)
        return self._shared[kind]

    def _encode(self, reader: Reader, looks_at: Set[str] | None, **own: object) -> list[str]:
        before, after, frames = self._before.state, self._after.state, []
        if self._rows or own:
            frames.append(self._encode_moves(reader.sight, looks_at, **own))
        for kind, fields in visibility.chat_frames(before, after, reader).items():
            frames.append(encode(kind, **fields))
        if before.away != after.away:
            frames.append(encode("presence", away=after.away))
        return frames

    def _encode_moves(self, sight: Sight, looks_at: Set[str] | None, **own: object) -> str:
        if sight not in self._boards:
            self._boards[sight] = _changed(self._before.boards(sight), self._after.boards(sight))
        boards = only(self._boards[sight], looks_at)
        if looks_at is None:
            return encode("progress", standings=list(self._rows.values()), boards=boards, **own)
        old = self._before.boards(sight)
        parts = {key: changes(old[key], new) if key in old else new for key, new in boards.items()}
        return encode("changes", **self._changed_fields, boards=parts, **own)

    @cached_property
    def _changed_fields(self) -> Json:
        old = self._before.rows
        rows = [
            {"player": key, **_changed(old.get(key, {}), row)} for key, row in self._rows.items()
        ]
        race = {"race": {"status": RaceStatus.RUNNING}} if self._has_started else {}
        return race | {"standings": fragment(rows)}


def only(boards: Mapping[str, Json], players: Set[str] | None) -> Mapping[str, Json]:
    return boards if players is None else {key: boards[key] for key in boards if key in players}


def _changed(before: Json, after: Json) -> Json:
    return {key: value for key, value in after.items() if value != before.get(key)}

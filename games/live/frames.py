"""`snapshot` and `progress` frames. Each is encoded once for all the viewers who get the same."""

from functools import cached_property

from django.utils import timezone

from games import visibility
from games.state import RaceState
from games.visibility import Json, Sight

from .messages import encode
from .viewer import Viewer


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
        self._picture = picture
        self._for_spectators: dict[str, str] = {}

    def frame_for(self, viewer: Viewer) -> str:
        state = self._picture.state
        seat = state.seat_of(viewer.user_id)
        if seat is None and viewer.site_url in self._for_spectators:
            return self._for_spectators[viewer.site_url]
        frame = encode(
            "snapshot",
            now=visibility.moment(timezone.now()),
            you=seat and seat.player,
            race=visibility.race(state, viewer.site_url),
            game=viewer.show_game(state.game_of(seat)),
            boards=self._picture.boards(visibility.sight(state, seat)),
        )
        if seat is None:
            self._for_spectators[viewer.site_url] = frame
        return frame


class Progress:
    """The difference between two pictures that only moves lie between."""

    def __init__(self, before: Picture, after: Picture) -> None:
        self._before, self._after = before, after
        self._rows = list(_changed(before.rows, after.rows).values())
        self._shared: dict[Sight, str | None] = {}

    def frame_for(self, viewer: Viewer) -> str | None:
        state = self._after.state
        seat = state.seat_of(viewer.user_id)
        sight = visibility.sight(state, seat)
        own = state.game_of(seat)
        if own and not viewer.is_moving and own.is_newer_than(viewer.game):
            return self._encode(sight, game=viewer.show_game(own))
        if sight not in self._shared:
            self._shared[sight] = self._encode(sight) if self._rows else None
        return self._shared[sight]

    def _encode(self, sight: Sight, **extra: object) -> str:
        boards = _changed(self._before.boards(sight), self._after.boards(sight))
        return encode("progress", standings=self._rows, boards=boards, **extra)


def _changed(before: dict[str, Json], after: dict[str, Json]) -> dict[str, Json]:
    return {player: value for player, value in after.items() if value != before.get(player)}

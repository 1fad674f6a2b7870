"""Asking the database whether races have changed, in case a change notice was lost."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from emperor_site.common import steady
from emperor_site.common.database import fetch, with_zone
from games.models.seat import PEOPLE
from games.races.attendance import is_away
from games.races.state import RaceState


@dataclass
class RaceVersions:
    """The few numbers that tell whether a race has changed since it was loaded."""

    version: int
    chat_version: int
    is_round_open: bool  # its end lifts the seal of a heat, even of one that is locked just then
    seqs: dict[int, int] = field(default_factory=dict)  # by game id
    away: set[str] = field(default_factory=set)

    def are_ahead_of(self, state: RaceState, ended_games: Mapping[int, int]) -> bool:
        """Apart from those games' ends, which are given by version."""
        goes_on = state.games.keys() - ended_games.values()
        return (
            any(new not in ended_games for new in range(self.version, state.race.version, -1))
            or (state.race.is_sealed_heat and not self.is_round_open)
            or self.chat_version > state.race.chat_version
            or any(self.seqs.get(pk, 0) > state.games[pk].seq for pk in goes_on)
        )


def versions_of(codes: Collection[str]) -> dict[str, RaceVersions]:
    """In one query. Each new socket asks, and the ORM would take eight times as long."""
    sql = """
        SELECT code, version, chat_version, played.is_open,
            seat.player, seat.kind, seat.seen_at, game.id, game.seq
        FROM games_race race LEFT JOIN games_round played ON played.id = race.round_id
        LEFT JOIN games_seat seat ON seat.race_id = race.id
        LEFT JOIN games_game game ON game.id = seat.game_id WHERE code = ANY(%s)
    """
    found: dict[str, RaceVersions] = {}
    now, rows = steady.now(), fetch(sql, [list(codes)])
    for code, *of_race, player, kind, seen_at, game_id, seq in rows:
        race = found.get(code) or found.setdefault(code, RaceVersions(*of_race))
        race.seqs[game_id] = seq
        if kind in PEOPLE and is_away(with_zone(seen_at), now):
            race.away.add(player)
    return found

"""The few numbers that tell whether a race has changed since it was loaded."""

from collections.abc import Collection
from dataclasses import dataclass, field

from django.utils import timezone

from games.models import Race
from games.models.seat import PEOPLE
from games.races.presence import is_away
from games.races.state import RaceState


@dataclass
class Pulse:
    version: int
    chat_version: int
    seqs: dict[int, int] = field(default_factory=dict)  # by game id
    away: set[str] = field(default_factory=set)

    def is_ahead_of(self, state: RaceState) -> bool:
        return (
            self.version > state.race.version
            or self.chat_version > state.race.chat_version
            or any(self.seqs.get(pk, 0) > game.seq for pk, game in state.games.items())
            or (not state.race.is_over and self.away != set(state.away))
        )


def pulses(codes: Collection[str]) -> dict[str, Pulse]:
    """Of any number of races, in one query."""
    rows = Race.objects.filter(code__in=codes).values_list(
        *("code", "version", "chat_version"),
        *(
            "seating__player",
            "seating__kind",
            "seating__seen_at",
            "seating__game",
            "seating__game__seq",
        ),
    )
    found: dict[str, Pulse] = {}
    now = timezone.now()
    for code, version, chat_version, player, kind, seen_at, game_id, seq in rows:
        pulse = found.get(code) or found.setdefault(code, Pulse(version, chat_version))
        pulse.seqs[game_id] = seq
        if kind in PEOPLE and is_away(seen_at, now):
            pulse.away.add(player)
    return found

"""Playing the scripts of a locked race's bots and ghosts."""

from typing import NamedTuple

from games import engine
from games.models import GameStatus, Race, Script, Seat

from .logs import Log, Player, store


class Performance(NamedTuple):
    next_ms: int | None  # when a script has its next step
    ended_a_game: bool


def perform(race: Race, until_ms: float) -> Performance:
    """Make every scripted move up to a time on the race clock, each at its own time."""
    scripts = Script.objects.filter(seat__race=race, seat__game__status=GameStatus.PLAYING)
    written = {script.pk: script for script in scripts.filter(moves__isnull=False)}
    logs, next_steps = [], []
    for player in Player.in_seats(Seat.objects.filter(pk__in=written)):
        script = written[player.seat_id]
        logs.append(log := Log(race, player))
        steps = iter([*(script.moves or [])[log.state.seq :], (script.ending_ms, None)])
        while log.state.is_playing:
            ms, text = next(steps)
            if ms > until_ms:
                next_steps.append(ms)
                break
            if text:
                log.append(engine.Move.parse(text), ms, player)
            else:
                log.end(script.ending, ms)
    store(logs)
    return Performance(min(next_steps, default=None), len(next_steps) < len(logs))

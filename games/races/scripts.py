"""Seats that nobody plays by hand. Their moves are written in advance, each with its time."""

import math
from datetime import datetime
from typing import NamedTuple

from games import engine
from games.models import GameStatus, Race, Script, Seat

from .logs import GameLog, Mover, save_moves


class ScriptsPlayed(NamedTuple):
    next_at: datetime | None  # when a script has its next step
    ended_a_game: bool
    all_have_ended: bool  # no person is playing, and no script has more to play before the deadline


def play_scripts(race: Race, now: datetime) -> ScriptsPlayed:
    """Make the moves that are due. Once no person is playing, make all the rest at once."""
    only_scripts = not race.games.filter(status=GameStatus.PLAYING, seats__script=None).exists()
    last_ms = race.clock(race.ends_at) - 1 if race.ends_at else math.inf
    until_ms = last_ms if only_scripts else min(last_ms, race.clock(now))
    scripts = Script.objects.filter(seat__race=race, seat__game__status=GameStatus.PLAYING)
    written = {script.pk: script for script in scripts if script.moves is not None}
    logs, next_steps = [], []
    for mover in Mover.in_seats(Seat.objects.filter(pk__in=written)):
        script = written[mover.seat_id]
        logs.append(log := GameLog(race, mover))
        steps = iter([*(script.moves or [])[log.state.seq :], (script.ending_ms, None)])
        while log.state.is_playing:
            ms, text = next(steps)
            if ms > until_ms:
                next_steps.append(race.time_at(ms))
                break
            if text:
                log.append(engine.Move.parse(text), ms, mover)
            else:
                log.end(script.ending, ms)
    save_moves(logs)
    return ScriptsPlayed(
        next_at=min(next_steps, default=None),
        ended_a_game=len(next_steps) < len(logs),
        all_have_ended=only_scripts and len(written) == len(scripts),
    )

"""Playing bots' and ghosts' scripts: moves that are written in advance, each with its time."""

import math
from datetime import datetime
from typing import NamedTuple

from django.db import connection

from emperor_site.common.database import fetch
from games import engine
from games.models import Race, Script

from .logs import MOVER, GameLog, Mover, save_moves

SLICE = 300  # moves in one transaction

_PLAYING = f"""
    SELECT {MOVER}, script.seat_id, script.next_ms, script.moves IS NULL OR script.is_partial
    FROM games_seat seat JOIN games_game game ON game.id = seat.game_id
    LEFT JOIN games_script script ON script.seat_id = seat.id
    WHERE seat.race_id = %s AND game.status = 'playing' ORDER BY seat.id
"""


class ScriptsPlayed(NamedTuple):
    next_at: datetime | None  # when a script has its next step
    ended_a_game: bool  # which is to be announced now
    all_have_ended: bool  # no person is playing, and no script has more to play before the deadline
    are_lagging: bool  # more moves are due than fitted in the slice


def play_scripts(race: Race, now: datetime) -> ScriptsPlayed:
    """Make the moves that are due. Once no person is playing, all the rest are due."""
    rows = fetch(_PLAYING, [race.pk])
    only_scripts = all(script for *_, script, _, _ in rows)
    last_ms = race.clock(race.ends_at) - 1 if race.ends_at else math.inf
    until_ms = last_ms if only_scripts else min(last_ms, race.clock(now))
    next_ms = {seat: ms for *_, seat, ms, _ in rows if ms is not None}

    logs, moves_left = [], SLICE
    for mover in (Mover._make(row[:-3]) for row in rows):
        if moves_left > 0 and next_ms.get(mover.seat_id, math.nan) <= until_ms:
            logs.append(log := GameLog(race, mover))
            next_ms[mover.seat_id] = _play(log, mover, until_ms, moves_left)
            moves_left -= len(log.added)
    save_moves(logs)

    coming = [ms for ms in next_ms.values() if ms is not None]
    are_lagging = any(ms <= until_ms for ms in coming)
    has_ended = any(not log.state.is_playing for log in logs)
    return ScriptsPlayed(
        next_at=race.time_at(min(coming)) if coming else None,
        ended_a_game=has_ended and not (only_scripts and are_lagging),
        all_have_ended=only_scripts and not any(is_thinking for *_, is_thinking in rows),
        are_lagging=are_lagging,
    )


def _play(log: GameLog, mover: Mover, until_ms: float, most: int) -> int | None:
    """Returns the time of the script's next step. It has none once it has ended, or has run out."""
    [script] = Script.objects.raw("SELECT * FROM games_script WHERE seat_id = %s", [mover.seat_id])
    ending = [] if script.is_partial or script.moves is None else [(script.ending_ms, None)]
    next_ms = None
    for ms, text in [*(script.moves or [])[log.state.seq :], *ending]:
        if not log.state.is_playing:
            break
        if ms > until_ms or len(log.added) >= most:
            next_ms = ms
            break
        if text:
            log.append(engine.Move.parse(text), ms, mover)
        else:
            log.end(script.ending, ms)
    with connection.cursor() as cursor:
        cursor.execute(
            "UPDATE games_script SET next_ms = %s WHERE seat_id = %s", [next_ms, script.pk]
        )
    return next_ms

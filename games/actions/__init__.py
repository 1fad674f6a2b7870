"""Every write, a function each. An action locks its race, checks, changes and announces.

Actions take a race's code as it was typed, return the `Race`, and raise a `Refusal`.
"""

from .chat import say, set_muted
from .lifecycle import current_race, settle_due_races
from .lobby import (
    change_settings,
    create_race,
    join_race,
    leave_race,
    remove_player,
    set_ready,
    start_race,
)
from .people import claim_races, withdraw
from .play import Run, Turn, Verdict, play_runs, resign
from .presence import check_on_host, stamp_seats
from .rematch import rematch, set_queued

__all__ = [
    "Run",
    "Turn",
    "Verdict",
    "change_settings",
    "check_on_host",
    "claim_races",
    "create_race",
    "current_race",
    "join_race",
    "leave_race",
    "play_runs",
    "rematch",
    "remove_player",
    "resign",
    "say",
    "set_muted",
    "set_queued",
    "set_ready",
    "settle_due_races",
    "stamp_seats",
    "start_race",
    "withdraw",
]

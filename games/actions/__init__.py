"""Every write, a function each. An action locks its race, checks, changes and announces.

Actions take a race's code as it was typed, return the `Race`, and raise a `Refusal`.
"""

from .lifecycle import current_race, settle_due_races
from .lobby import create_race, join_race, leave_race, set_ready, start_race
from .play import Run, Turn, Verdict, play_runs, resign

__all__ = [
    "Run",
    "Turn",
    "Verdict",
    "create_race",
    "current_race",
    "join_race",
    "leave_race",
    "play_runs",
    "resign",
    "set_ready",
    "settle_due_races",
    "start_race",
]

"""Every write, a function each. An action locks its race, checks, changes and announces.

Actions take a race's code as it was typed, return the `Race`, and raise a `Refusal`.
"""

from .bots import add_bot
from .chat import say, set_muted
from .daily import play_daily
from .hints import take_hint
from .lifecycle import current_race, settle_due_races
from .lobby import join_race, leave_race, let_in, remove_player, set_ready, start_race
from .moderation import cancel_race, close_reports, remove_remark, report_game, suspend, void_game
from .people import claim_races, clear_away, delete_account, reinstate, withdraw
from .play import Run, Turn, Verdict, play_runs, resign
from .presence import check_on_host, stamp_seats
from .rematch import rematch, set_queued
from .reviews import request_review
from .settings import change_settings, create_race

__all__ = [
    "Run",
    "Turn",
    "Verdict",
    "add_bot",
    "cancel_race",
    "change_settings",
    "check_on_host",
    "claim_races",
    "clear_away",
    "close_reports",
    "create_race",
    "current_race",
    "delete_account",
    "join_race",
    "leave_race",
    "let_in",
    "play_daily",
    "play_runs",
    "reinstate",
    "rematch",
    "remove_player",
    "remove_remark",
    "report_game",
    "request_review",
    "resign",
    "say",
    "set_muted",
    "set_queued",
    "set_ready",
    "settle_due_races",
    "stamp_seats",
    "start_race",
    "suspend",
    "take_hint",
    "void_game",
    "withdraw",
]
